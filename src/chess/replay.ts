import type { Board } from './board.js';
import { boardAfter } from './fen.js';
import type { Move } from './move.js';
import { LAST_NAMED_PLY, type Opening, openingAt } from './openingNames.js';
import { parseSan } from './san.js';

export interface Replay {
  /** Shorter than the input if a move was illegal. */
  readonly moves: Move[];
  readonly board: Board;
  readonly opening: Opening | undefined;
}

/** Plays SAN from the start, and names the opening by the last position that has a name. */
export function replay(sans: readonly string[]): Replay {
  const board = boardAfter();
  const moves: Move[] = [];
  let opening: Opening | undefined;
  for (const san of sans) {
    const move = parseSan(board, san);
    if (move === undefined) break;
    board.play(move);
    moves.push(move);
    if (moves.length <= LAST_NAMED_PLY) opening = openingAt(board) ?? opening;
  }
  return { moves, board, opening };
}

/** The opening's name after these legal moves, and how many of them it took to get there. */
export function classify(moves: readonly Move[]): (Opening & { readonly plies: number }) | undefined {
  const board = boardAfter();
  let found: ReturnType<typeof classify>;
  for (const [ply, move] of moves.slice(0, LAST_NAMED_PLY).entries()) {
    board.play(move);
    const opening = openingAt(board);
    if (opening) found = { ...opening, plies: ply + 1 };
  }
  return found;
}
