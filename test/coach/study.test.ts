import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLine } from '../../src/chess/line.js';
import { entryAt, entryOf, positionsIn } from '../../src/coach/repertoire/book/book.js';
import { differenceBetween } from '../../src/coach/repertoire/book/change.js';
import { switched, withLines, withoutMove } from '../../src/coach/repertoire/book/edit.js';
import {
  editsIn,
  isGreatLoss,
  markedAsStudy,
  parseStudyLinks,
  updated,
} from '../../src/coach/repertoire/book/study.js';
import { bookIn, movesAfter } from '../support/books.js';
import { randomBooks, randomLines } from '../support/randomBooks.js';

const white = (pgn) => bookIn(pgn, 'white');
const last = (sans) => parseLine(sans).at(-1);

/** The book after each of the study's later versions in turn. */
function followed(start, [first, ...later], keepsAll = false) {
  let [book, old, edits] = [start, first, {}];
  for (const fresh of later) {
    edits = editsIn(book, old, edits);
    book = updated(book, { old, fresh }, edits, keepsAll);
    old = fresh;
  }
  return book;
}

test("a study's change reaches the book, and the player's own edits stay", () => {
  const old = white('1. e4 e5 (1... c5 2. c3) (1... e6 2. d3) 2. Nf3');
  const edited = withoutMove(
    withLines(markedAsStudy(old, true), [parseLine('e4 d5 exd5')], 'both'),
    last('e4 e6'),
  );
  const book = followed(edited, [old, white('1. e4 e5 (1... e6 2. d3) 2. Bc4')]);
  expect([movesAfter(book, 'e4'), movesAfter(book, 'e4 e5')]).toEqual(['e5 d5', 'Bc4']);
  expect(movesAfter(followed(edited, [old, white('1. d4 d5 2. c4')]), 'e4')).toBe('d5');
});

test('what the player removed or switched off stays so, though the study loses it and gets it back', () => {
  const whole = white('1. e4 e5 (1... c5 2. c3) (1... e6 2. d3) 2. Nf3');
  const edited = switched(withoutMove(markedAsStudy(whole, true), last('e4 c5')), [last('e4 e6')], true);
  const book = followed(edited, [whole, white('1. e4 e5 2. Nf3'), whole]);
  expect([movesAfter(book, 'e4'), entryOf(book, last('e4 e6')).isOff]).toEqual(['e5', true]);
  expect(entryOf(book, last('e4 c5'))).toBeUndefined();
});

test("a study's update never touches the member's own lines", () => {
  const versions = fc.array(randomBooks('white'), { minLength: 2, maxLength: 4 });
  // A line's first moves may be the study's, as where a member goes on from the end of a chapter.
  const ownLines = fc.array(randomLines, { minLength: 1, maxLength: 6 });
  const property = fc.property(versions, ownLines, fc.boolean(), (all, lines, keepsAll) => {
    const start = withLines(markedAsStudy(all[0], true), lines, 'both');
    const book = followed(start, all, keepsAll);
    const drilled = positionsIn(book, 'on');
    for (const ply of lines.flat()) {
      expect(entryOf(book, ply)).toEqual(entryOf(start, ply));
      expect(drilled.has(ply.after.key())).toBe(true);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test('without edits, the book is the latest version, whatever came between', () => {
  const property = fc.property(fc.array(randomBooks('black'), { minLength: 2, maxLength: 4 }), (all) => {
    const book = followed(markedAsStudy(all[0], true), all);
    expect(book).toEqual(markedAsStudy(all.at(-1), true));
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});

test('the moves that lead to a line of an earlier file stay, though only the study had them', () => {
  const old = white('1. e4 c5 (1... e5 2. Nf3) 2. Nf3 d6');
  const [own] = parseLine('e4 c5 Nf3 d6 d4').slice(-1);
  const start = withLines(markedAsStudy(old, true), [[own]], 'both');
  const book = followed(start, [old, white('1. e4 e5 2. Nf3')]);
  expect([movesAfter(book, 'e4'), entryAt(book, own.before.key(), own.move).move]).toEqual([
    'c5 e5',
    own.move,
  ]);
});

test.each([
  ['one move of six', '1. e4 e5 (1... c5 2. c3 d5 3. exd5) 2. Nf3 Nc6 3. Bb5', false],
  ['three of six', '1. e4 c5 2. c3 d5 3. exd5', true],
])('a loss of %s is great: %s', (_, pgn, isGreat) => {
  const study = white('1. e4 e5 (1... c5 2. c3 d5 3. exd5) 2. Nf3 Nc6 3. Bb5 a6 4. Ba4');
  expect(isGreatLoss(differenceBetween(study, white(pgn)), study)).toBe(isGreat);
});

test.each([
  ['https://lichess.org/study/abcd1234', []],
  ['lichess.org/study/abcd1234/chapter1#12', ['chapter1']],
  ['<https://lichess.org/study/embed/abcd1234/chapter1>', ['chapter1']],
  ['lichess.org/study/abcd1234/chapter1, lichess.org/study/abcd1234/chapter2', ['chapter1', 'chapter2']],
  ['lichess.org/study/abcd1234/chapter1 lichess.org/study/abcd1234', []],
])('the link %s', (typed, chapterIds) => {
  expect(parseStudyLinks(typed)).toEqual({ id: 'abcd1234', chapterIds });
});

test.each(['lichess.org/study/abcd1234 lichess.org/study/efgh5678', 'lichess.org/abcd1234'])(
  '%s is not one study',
  (typed) => {
    expect(parseStudyLinks(typed)).toBeUndefined();
  },
);
