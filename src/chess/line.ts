import type { Board } from './board.js';
import { type Colour, moverAt } from './colour.js';
import { boardAfter } from './fen.js';
import type { Move } from './move.js';
import { makeSan, type PlacedSan } from './notation.js';
import { classify, replay } from './replay.js';

/** One move, with all that is needed to judge, write or draw it. Its boards are shared, so never play on them. */
export interface Ply extends PlacedSan {
  readonly move: Move;
  readonly before: Board;
  readonly after: Board;
}

/** From the first move. */
export type Line = readonly Ply[];

/** One move for each side. */
export const FIRST_PLIES = 2;

export function makePly(before: Board, index: number, move: Move): Ply {
  const after = before.after(move);
  return { index, move, san: makeSan(before, move, after), before, after };
}

export function endOf(line: Line): Board {
  return line.at(-1)?.after ?? boardAfter();
}

/** The move as it would follow the line. */
export function nextPly(line: Line, move: Move): Ply {
  return makePly(endOf(line), line.length, move);
}

/** Whether the move goes back to a position of the line that it follows. */
export function repeatsPosition(line: Line, { after }: Ply): boolean {
  return line.some(({ before }) => before.key() === after.key());
}

export function lineOf(moves: readonly Move[]): Line {
  return pliesFrom(boardAfter(), 0, moves);
}

/** The moves as they would follow one another from this position. */
export function pliesFrom(board: Board, index: number, moves: readonly Move[]): Ply[] {
  const plies: Ply[] = [];
  for (const move of moves) plies.push(makePly(plies.at(-1)?.after ?? board, index + plies.length, move));
  return plies;
}

interface PlyTree {
  readonly ply: Ply;
  readonly next: Map<Move, PlyTree>;
}

/** A `lineOf` for many lines that begin alike, which makes each of their plies once. */
export function sharedLines(): (moves: readonly Move[]) => Line {
  const first = new Map<Move, PlyTree>();
  return (moves: readonly Move[]): Line => {
    const line: Ply[] = [];
    let choices = first;
    for (const move of moves) {
      const tree = choices.get(move) ?? { ply: nextPly(line, move), next: new Map() };
      choices.set(move, tree);
      line.push(tree.ply);
      choices = tree.next;
    }
    return line;
  };
}

/** From SAN with spaces and no numbers, as far as it is legal. */
export function parseLine(sans: string): Line {
  return lineOf(replay(sans.split(' ')).moves);
}

export function movesOf(line: Line): Move[] {
  return line.map(({ move }) => move);
}

export function pliesBy(colour: Colour, line: Line): Ply[] {
  return line.filter(({ index }) => moverAt(index) === colour);
}

/** Empty for the starting position, which has none. */
export function openingNameOf(line: Line): string {
  return classify(movesOf(line))?.name ?? '';
}
