import { expect, test } from 'vitest';
import { endOf, nextPly, parseLine } from '../../src/chess/line.js';
import { compare } from '../../src/coach/prep/compare.js';
import { predictorFor } from '../../src/coach/prep/prediction.js';
import { preparationCards, preparationFor, preparedLines } from '../../src/coach/prep/prep.js';
import { emptyBook } from '../../src/coach/repertoire/book/book.js';
import { sum } from '../../src/stats/describe.js';
import { bookIn } from '../support/books.js';
import { booksWith, player, sansOf } from '../support/players.js';
import { answered, scouted } from '../support/reports.js';

const whiteBook = (pgn) => bookIn(pgn, 'white');

function planOf(own, theirs, book = emptyBook('white')) {
  const caller = player(own, { chosen: { books: booksWith(book) } });
  return { caller, ...preparationFor(caller, book.colour, scouted(player(theirs)), 'absent') };
}

function cardsOfPlan({ caller, ...plan }) {
  return preparationCards(caller, preparedLines(plan))
    .map((card) => answered(caller, card))
    .map(({ line, answer }) => sansOf([...line, answer]));
}

function likeliest(batches, sans) {
  const line = parseLine(sans);
  const chances = predictorFor(player(batches))(endOf(line));
  expect(sum(chances.map(({ chance }) => chance))).toBeCloseTo(1);
  return nextPly(line, chances[0].move).san;
}

test("a new position is foreseen by the player's system, and without games by their peers", () => {
  expect(likeliest([['black', 'e4 b6 d4 Bb7', 40]], 'c4 b6 Nc3')).toBe('Bb7');
  // Against another first move, real players keep to a system too seldom for it to come first.
  const line = parseLine('Nf3');
  const chanceOfB6 = (batches) =>
    predictorFor(player(batches))(endOf(line)).find(({ move }) => nextPly(line, move).san === 'b6').chance;
  expect(chanceOfB6([['black', 'e4 b6 d4 Bb7', 40]])).toBeGreaterThan(5 * chanceOfB6([]));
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
  expect(sum(lines.map(({ chance }) => chance))).toBeLessThan(1);
});

const DAMIANO = [['black', 'e4 e5 Nf3 f6', 30]];

test("a target has its punishment, and names the moves that are not the caller's own", () => {
  const detours = (own) =>
    planOf([['white', own, 9]], DAMIANO).targets.map(({ mistake, route }) => [
      mistake.played.san,
      mistake.times,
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

test('no target lies behind a move that differs from the book, and the drill asks for the book', () => {
  const plan = planOf([], DAMIANO, whiteBook('1. e4 e5 2. Bc4'));
  expect(plan.targets).toEqual([]);
  expect(
    cardsOfPlan(plan).filter((card) => card.split(' ').length === 3 && card.startsWith('e4 e5')),
  ).toEqual(['e4 e5 Bc4']);
});

test('a drill shows the move that steers to a target on the way, and asks for the punishment', () => {
  const cards = cardsOfPlan(planOf([['white', 'e4 e5 Bc4', 9]], DAMIANO));
  expect(cards).not.toContain('e4 e5 Nf3');
  expect(cards).toEqual(expect.arrayContaining(['e4 e5 Bc4', expect.stringMatching(/^e4 e5 Nf3 f6 \S+$/)]));
});

test("a book's mistake is named, and leads to no target", () => {
  const { lines, targets } = planOf([], [['black', 'e4 e5 Ke2 f6', 30]], whiteBook('1. e4 e5 2. Ke2'));
  expect([lines[0].warning.played.san, targets]).toEqual(['Ke2', []]);
});

test('a comparison and a preparation give one line the same chance', () => {
  const own = [
    ['white', 'e4 e5 Nf3 Nc6 Bc4', 20],
    ['white', 'e4 c5 Nf3 d6 d4', 10],
  ];
  const theirs = [
    ['black', 'e4 c5 Nf3 d6 d4 cxd4', 15],
    ['black', 'e4 e5 Nf3 Nc6 Bc4 Bc5', 15],
  ];
  const { caller, lines } = planOf(own, theirs);
  const { meetings } = compare(caller, scouted(player(theirs))).preparation.white;
  const chances = (some) => some.map(({ line, chance }) => [sansOf(line), chance]);
  expect(meetings).toHaveLength(2);
  expect(chances(lines)).toEqual(expect.arrayContaining(chances(meetings)));
});
