import type { Ply } from '../../chess/line.js';
import { origin, target } from '../../chess/move.js';
import { parseSquare, type Square } from '../../chess/square.js';
import { INK } from './svg.js';

/** An arrow on a board, or a ring if it has one square. */
export interface Mark {
  readonly from: Square;
  readonly to: Square;
  readonly ink: string;
  /** A thick arrow is a move, and a thin one what a piece bears on. */
  readonly isThin?: boolean;
}

/** Each means the same on every board. */
export const MARK_INK = { good: INK.player, wrong: INK.accent, danger: '#a3123a' } as const;

export const MARKS_LEGEND = 'Blue: the move to play. Orange: the one played. Red: what it runs into.';

export function moveMark({ move }: Ply, meaning: keyof typeof MARK_INK): Mark {
  return { from: origin(move), to: target(move), ink: MARK_INK[meaning] };
}

const AUTHORS_INK: Record<string, string> = { G: '#15781b', R: '#882020', B: '#003088', Y: '#e68f00' };

/** From a comment's `[%cal Gf3d4]` and `[%csl Rd4]`. */
export function drawingsIn(comment: string = ''): Mark[] {
  const shapes = (comment.match(/\[%c[as]l [^\]]*\]/g) ?? [])
    .join()
    .matchAll(/([GRBY])([a-h][1-8])([a-h][1-8])?/g);
  return Array.from(shapes, ([, ink, from, to = from]) => ({
    from: parseSquare(from),
    to: parseSquare(to),
    ink: AUTHORS_INK[ink],
  }));
}
