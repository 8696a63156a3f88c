import { expect, test } from 'vitest';
import { endOf, lineOf, parseLine } from '../../src/chess/line.js';
import { makeSan } from '../../src/chess/notation.js';
import { movesTyped } from '../../src/chess/typedMove.js';
import { readTypedLine } from '../../src/games/pgn/typedLine.js';
import { imported, movesAfter } from '../support/books.js';
import { sansOf } from '../support/players.js';

const TWO_KNIGHTS = 'e4 d6 d4 Nf6 Nc3';

function meant(sans, typed) {
  const board = endOf(parseLine(sans));
  return movesTyped(board, typed).map((move) => makeSan(board, move));
}

const lineIn = (typed) => sansOf(lineOf(readTypedLine(typed).moves));

test.each([
  ['…c5', 'c5'],
  ['...c5', 'c5'],
  ['1...c5', 'c5'],
  ['1… c5', 'c5'],
  ['C5', 'c5'],
  ['c5!?', 'c5'],
  ['c7-c5', 'c5'],
  ['c7c5', 'c5'],
  ['с5', 'c5'],
  ['nc6', 'Nc6'],
  ['Sc6', 'Nc6'],
  ['sc6', 'Nc6'],
  ['Cc6', 'Nc6'],
  ['Кc6', 'Nc6'],
  ['♞c6', 'Nc6'],
  ['♞ c6', 'Nc6'],
])('%s is %s in a drill, in a line and in a file', (typed, san) => {
  expect(meant('e4', typed)).toEqual([san]);
  expect(lineIn(`1. e4 ${typed}`)).toBe(`e4 ${san}`);
  expect(movesAfter(imported(`1. e4 ${typed}`, 'black').book, 'e4')).toBe(san);
});

test('a move that two pieces can make is never guessed', () => {
  expect(meant(TWO_KNIGHTS, 'Nd7').sort()).toEqual(['Nbd7', 'Nfd7']);
  expect(readTypedLine(`${TWO_KNIGHTS} Nd7`)).toEqual({ moves: [], fault: '3…Nd7 could be Nbd7 or Nfd7' });
  expect(imported(`${TWO_KNIGHTS} Nd7`, 'black').summary.problems).toMatchObject([
    { kind: 'slip', detail: '3…Nd7 could be two moves' },
  ]);
});

test("letter case tells a pawn's capture from a bishop's", () => {
  const sans = 'd4 e6 Bd2 Bb4 Nc3 Bxc3';
  expect([meant(sans, 'bxc3'), meant(sans, 'Bxc3')]).toEqual([['bxc3'], ['Bxc3']]);
});

test.each(['Ke3', 'e6', 'hello', ''])('%j is no move at the start', (typed) => {
  expect(meant('', typed)).toEqual([]);
});

test.each([
  '1.e4 e5 2.Sf3 Sc6 3.Lb5',
  '1. e4 e5 2. Cf3 Cc6 3. Fb5',
  'e4, e5, nf3, nc6, bb5',
  '1. e2 - e4 e7 - e5 2. Ng1 - f3 Nb8 - c6 3. Bf1 - b5',
  '1. e4 {best} e5 (1... c5) 2. Nf3! Nc6 3. Bb5 +- 1-0',
])('the line %s', (typed) => {
  expect(lineIn(typed)).toBe('e4 e5 Nf3 Nc6 Bb5');
});

test.each([
  ['1. e4 e5 2. Ke3', '2. Ke3 cannot be played'],
  ['1. e4 --- 2. d4', '1…--- is a null move'],
  ['1. e4 2. e5', '2. e5 does not fit its number, so a move may be missing'],
  ['1. e4 {best e5', 'a comment is never closed'],
  ['1. e4 (1. d4 e5', 'a variation is never closed'],
  ['Sicilian Defence', undefined],
])('the line %s is refused whole', (typed, fault) => {
  expect(readTypedLine(typed)).toEqual({ moves: [], fault });
});
