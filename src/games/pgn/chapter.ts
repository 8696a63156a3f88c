import type { Line, Ply } from '../../chess/line.js';

export interface Variation {
  readonly ply: Ply;
  /** As written, with any drawings such as `[%cal Gf3d4]`. */
  readonly comment?: string;
  /** A comment that stands before the move. */
  readonly startingComment?: string;
  /** Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on. */
  readonly nags?: readonly number[];
  /** The first goes on with the main line. */
  readonly next: readonly Variation[];
}

/** One game of a PGN, which in a study is a chapter. */
export interface Chapter {
  readonly tags: Readonly<Record<string, string>>;
  /** Before the first move. */
  readonly comment?: string;
  readonly variations: readonly Variation[];
}

/** Each way from the first move to an end, the main line first. */
export function linesIn(variations: readonly Variation[], before: Line = []): Line[] {
  return variations.flatMap(({ ply, next }) =>
    next.length > 0 ? linesIn(next, [...before, ply]) : [[...before, ply]],
  );
}
