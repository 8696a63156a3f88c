import type { Board } from './board.js';
import { boardAfter } from './fen.js';
import { type Line, makePly, type Ply } from './line.js';
import type { Move } from './move.js';

/** Moves from any position. A `Line` always begins with the game. */
export interface Path {
  readonly from: Board;
  /** How many plies came before `from`. */
  readonly index: number;
  readonly plies: readonly Ply[];
}

export function pathOf(line: Line): Path {
  return { from: boardAfter(), index: 0, plies: line };
}

/** Nothing unless the path begins with the game. */
export function wholeLine({ from, index, plies }: Path): Line | undefined {
  return index === 0 && from.key() === boardAfter().key() ? plies : undefined;
}

export function pathEnd({ from, plies }: Path): Board {
  return plies.at(-1)?.after ?? from;
}

export function plyAfter(path: Path, move: Move): Ply {
  return makePly(pathEnd(path), path.index + path.plies.length, move);
}
