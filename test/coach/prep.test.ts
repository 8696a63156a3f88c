import { expect, test } from 'vitest';
import { endOf, nextPly, parseLine } from '../../src/chess/line.js';
import { predictorFor } from '../../src/coach/prep/prediction.js';
import { cardsOfPlan, planFor, scoutSteps, toKeep } from '../../src/coach/prep/prep.js';
import { sum } from '../../src/stats/describe.js';
import { atOnce } from '../../src/steps.js';
import { bookIn } from '../support/books.js';
import { player, sansOf } from '../support/players.js';

const whiteBook = (pgn) => bookIn(pgn, 'white');

function planOf(own, theirs, book = emptyBook('white')) {
  const opponent = player(theirs);
  return planFor(player(own), book, atOnce(scoutSteps(opponent, opponent)), 'absent');
}

function likeliest(batches, sans) {
  const line = parseLine(sans);
  const chances = predictorFor(player(batches))(endOf(line));
  expect(sum(chances.map(({ chance }) => chance))).toBeCloseTo(1);
  return nextPly(line, chances[0].move).san;
}

test("a new position is foreseen by the player's system, and without games by their peers", () => {
  expect(likeliest([['black', 'e4 b6 d4 Bb7', 40]], 'c4 b6 Nc3')).toBe('Bb7');
  expect(likeliest([['black', 'e4 b6 d4 Bb7', 40]], 'Nf3')).toBe('b6');
  expect(likeliest([], 'e4 e5 Nf3')).toBe('Nc6');
});

test('a change of repertoire shows, and is among the likely lines', () => {
  const { change, lines } = planOf(
    [['white', 'e4 e5', 9]],
    [
      ['black', 'e4 c5 Nf3 d6', 40],
      ['black', 'e4 c6 d4 d5', 10],
    ],
  );
  expect([change.before.san, change.now.san, lines.some(({ line }) => line[1].san === 'c6')]).toEqual([
    'c5',
    'c6',
    true,
  ]);
  expect(sum(lines.map(({ probability }) => probability))).toBeLessThan(1);
});

const DAMIANO = [['black', 'e4 e5 Nf3 f6', 30]];

test("a target has its punishment, and names the moves that are not the caller's own", () => {
  const detours = (own) =>
    planOf([['white', own, 9]], DAMIANO).targets.map(({ mistake, route, times }) => [
      mistake.played.san,
      times,
      sansOf(route.detours),
    ]);
  expect([detours('e4 e5 Nf3'), detours('e4 e5 Bc4')]).toEqual([[['f6', 30, '']], [['f6', 30, 'Nf3']]]);
});

test('no target lies behind an unsound move', () => {
  expect(planOf([], [['black', 'e4 e5 Ke2 f6', 30]]).targets).toEqual([]);
});

test("the caller's side is their book, and else their habit, with a warning where that is a mistake", () => {
  const theirs = [['black', 'e4 e5 Nf3 Nc6', 30]];
  const [{ line, warning }] = planOf([['white', 'e4 e5 Qh5', 9]], theirs).lines;
  expect([line[2].san, warning.played.san]).toEqual(['Nf3', 'Qh5']);
  expect(planOf([['white', 'e4 e5 Qh5', 9]], theirs, whiteBook('1. e4 e5 2. Bc4')).lines[0].line[2].san).toBe(
    'Bc4',
  );
});

test('a gambit is to be feared until the caller has an answer', () => {
  const feared = (own) =>
    planOf([['black', own, 9]], [['white', 'e4 c5 d4 cxd4 c3', 30]], emptyBook('black')).dangers.map(
      ({ gambit }) => gambit,
    );
  expect([feared('e4 c5 Nf3'), feared('e4 c5 d4 cxd4 c3 dxc3')]).toEqual([['Smith-Morra Gambit'], []]);
});

test('a drill of the plan leaves out a move that differs from the book', () => {
  const book = whiteBook('1. e4 e5 2. Bc4');
  const cards = cardsOfPlan(toKeep(planOf([], DAMIANO, book)), book).map(({ line, answer }) =>
    sansOf([...line, answer]),
  );
  expect([cards.includes('e4 e5 Nf3'), cards.some((card) => card.startsWith('e4 e5 Nf3 f6 '))]).toEqual([
    false,
    true,
  ]);
});

test("a drill asks for the move that steers to a target, and a book's mistake is named and leads to none", () => {
  const book = emptyBook('white');
  const cards = cardsOfPlan(toKeep(planOf([['white', 'e4 e5 Bc4', 9]], DAMIANO)), book);
  expect(cards.find(({ line }) => line.length === 2).answer.san).toBe('Nf3');
  const { lines, targets } = planOf([], [['black', 'e4 e5 Ke2 f6', 30]], whiteBook('1. e4 e5 2. Ke2'));
  expect([lines[0].warning.played.san, targets]).toEqual(['Ke2', []]);
});
