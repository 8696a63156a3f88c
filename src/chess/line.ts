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

export function makePly(before: Board, index: number, move: Move): Ply {
  return { index, move, san: makeSan(before, move), before, after: before.after(move) };
}

export function endOf(line: Line): Board {
  return line.at(-1)?.after ?? boardAfter();
}

/** The move as it would follow the line. */
export function nextPly(line: Line, move: Move): Ply {
  return makePly(endOf(line), line.length, move);
}

export function lineOf(moves: readonly Move[]): Line {
  const line: Ply[] = [];
  for (const move of moves) line.push(nextPly(line, move));
  return line;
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
