import { sum } from '../../../stats/describe.js';
import { answeredIn, type WholeBook } from './book.js';

/** Twice what a professional keeps for one colour. */
export const MAX_BOOK_POSITIONS = 20_000;
export const MAX_BOOK_MOVES = 60_000;
/** With those moves, the export then stays within `MAX_BOOK_FILE_BYTES`. */
export const MAX_BOOK_COMMENT_BYTES = 6_000_000;
/** On one move: four printed pages. */
export const MAX_COMMENT_CHARACTERS = 10_000;

function commentBytesIn({ moves }: WholeBook): number {
  return sum([...moves.values()].flat().map(({ comment = '' }) => Buffer.byteLength(comment)));
}

const LIMITS: readonly [measure: (book: WholeBook) => number, most: number][] = [
  [({ moves }) => sum(Array.from(moves.values(), ({ length }) => length)), MAX_BOOK_MOVES],
  [commentBytesIn, MAX_BOOK_COMMENT_BYTES],
  [(book) => answeredIn(book, 'all').length, MAX_BOOK_POSITIONS],
];

/** A book that an earlier version let grow past a limit may still be changed in other ways. */
export function outgrowsLimits(before: WholeBook, after: WholeBook): boolean {
  return LIMITS.some(([measure, most]) => {
    const size = measure(after);
    return size > most && size > measure(before);
  });
}
