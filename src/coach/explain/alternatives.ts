import type { Ply } from '../../chess/line.js';
import { type MoveInLine, movesInLine } from './claim.js';

/** The engine's lines after a move and after the better one. Each starts with that move. */
export interface Alternatives {
  /** The opponent's move that led to the position. */
  readonly previous: Ply | undefined;
  readonly played: readonly Ply[];
  readonly better: readonly Ply[];
}

/** One of those lines, and its moves by side. */
export interface Continuation {
  readonly first: Ply;
  readonly plies: readonly Ply[];
  readonly own: readonly MoveInLine[];
  readonly replies: readonly MoveInLine[];
}

export function continuationOf(previous: Ply | undefined, plies: readonly Ply[]): Continuation {
  const [first, ...rest] = plies;
  return { first, plies, own: movesInLine(plies, previous), replies: movesInLine(rest, first) };
}

/** From the line's first move up to that one. */
export function upTo({ plies }: Continuation, last: Ply): Ply[] {
  return plies.slice(0, plies.indexOf(last) + 1);
}

/** Whether the line soon has that move. */
export function isPlayedIn({ own }: Continuation, { move }: Ply): boolean {
  return own.slice(0, 5).some(({ ply }) => ply.move === move);
}

/** Whether that side makes the move anywhere in the line. */
export function hasMove({ plies }: Continuation, { move, before }: Ply): boolean {
  return plies.some((each) => each.move === move && each.before.turn === before.turn);
}
