// Simulated repertoire files, each as hard to read as its kind can be. `size` is 1, or a tenth of that.
import { lineOf } from '../src/chess/line.js';
import { numberedLine } from '../src/chess/notation.js';
import { answeredIn, movesTo } from '../src/coach/repertoire/book/book.js';
import { exportBook } from '../src/coach/repertoire/book/exportBook.js';
import { MAX_BOOK_COMMENT_BYTES, MAX_BOOK_POSITIONS } from '../src/coach/repertoire/book/limits.js';
import { range } from '../src/stats/group.js';
import { deepBook, largeBook, withComments } from '../test/support/books.js';

const SENTENCE = 'White keeps the centre, and waits for the right moment to break. ';

export const pgnOf = (book) => exportBook(book, { player: 'Knight' })[0];
const prose = (name, characters) => `{${`${name}. `.padEnd(characters, SENTENCE)}}`;
const repeated = (count, make) => range(count).map(make).join('');

function linesOf(count) {
  return answeredIn(largeBook(count), 'all').map((position) =>
    lineOf([...movesTo(position), position.moves[0].move]),
  );
}

/** As a course is sold: each line whole, with the comments of its shared moves again. */
function course(count) {
  const noted = (ply) => `${numberedLine([ply])} ${prose(`Note ${ply.after.key()}`, 1100 / 27)}`;
  const chapter = (line, i) => `[Event "Line ${i}"]\n\n${line.map(noted).join(' ')} *\n\n`;
  return linesOf(count).map(chapter).join('');
}

function introduced(count) {
  const chapter = (line, i) =>
    `[Event "Part ${i}"]\n\n${prose(`Part ${i}`, 200)} ${numberedLine(line.slice(0, 9))} *\n\n`;
  return linesOf(count).map(chapter).join('');
}

function atLimits(size) {
  const book = largeBook(size * MAX_BOOK_POSITIONS);
  const moves = [...book.moves.values()].flat().length;
  return pgnOf(withComments(book, Math.floor((size * MAX_BOOK_COMMENT_BYTES) / moves)));
}

export const LARGE_BOOKS = {
  '3,000 commented lines': (size) => course(size * 3000),
  '10,000 chapters with introductions': (size) => introduced(size * 10_000),
  '100,000 signs on a move': (size) => `1. e4 ${'$1 '.repeat(size * 100_000)}*`,
  '100,000 comments on a move': (size) => `1. e4 ${repeated(size * 100_000, (i) => `{note ${i}} `)}*`,
  '340,000 games without moves': (size) => '[Event "a"]\n*\n'.repeat(size * 340_000),
  '26 lines of 1,499 plies': (size) => pgnOf(deepBook(26, Math.round(size * 1499))),
  '20,000 positions': (size) => pgnOf(largeBook(size * MAX_BOOK_POSITIONS)),
  '20,000 positions, 6 MB of comments': atLimits,
};
