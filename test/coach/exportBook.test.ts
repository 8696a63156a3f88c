import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exportBook } from '../../src/coach/repertoire/book/exportBook.js';
import { MAX_BOOK_COMMENT_BYTES, MAX_BOOK_POSITIONS } from '../../src/coach/repertoire/book/limits.js';
import { MAX_BOOK_FILE_BYTES } from '../../src/games/limits.js';
import { bookIn, deepBook, largeBook, withComments } from '../support/books.js';
import { randomBooks } from '../support/randomBooks.js';

const filesOf = (book) => exportBook(book, { player: 'Knight' });
const plain = ({ moves }) =>
  new Map(
    [...moves].map(([key, entries]) => [key, entries.map(({ move, comment }) => [move, comment]).join()]),
  );

test("any book's export imports to the same book", () => {
  const books = fc.constantFrom('white', 'black').chain((colour) => randomBooks(colour, 30));
  const property = fc.property(books, (book) => {
    expect(filesOf(book).map((pgn) => bookIn(pgn))).toEqual([book]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a large book is exported in chapters that Lichess takes, and comes back the same', () => {
  const book = largeBook(2500);
  const [pgn] = filesOf(book);
  const chapters = pgn.split('[Event ').slice(1);
  expect(chapters.length).toBeGreaterThan(1);
  for (const text of chapters) expect(text.match(/[a-h][1-8]|O-O/g).length).toBeLessThanOrEqual(3000);
  expect(plain(bookIn(pgn))).toEqual(plain(book));
});

test('lines of 1,499 plies come back the same', () => {
  const book = deepBook(3, 1499);
  expect(plain(bookIn(filesOf(book)[0]))).toEqual(plain(book));
});

test("a shared move's comment is written once, however many chapters go through it", () => {
  const [pgn] = filesOf(withComments(largeBook(2500), 200));
  const comments = pgn.match(/Note \d+\b/g);
  expect([comments.length > 4000, new Set(comments).size]).toEqual([true, comments.length]);
});

test('a book at the limits is one file that /book takes', () => {
  const bare = largeBook(MAX_BOOK_POSITIONS);
  const moves = [...bare.moves.values()].flat().length;
  const book = withComments(bare, Math.floor(MAX_BOOK_COMMENT_BYTES / moves));
  const files = filesOf(book);
  expect(files.map((pgn) => Buffer.byteLength(pgn) <= MAX_BOOK_FILE_BYTES)).toEqual([true]);
  expect(plain(bookIn(files[0]))).toEqual(plain(book));
});
