import { expect, test } from 'vitest';
import { moverAt } from '../../src/chess/colour.js';
import { boardAfter } from '../../src/chess/fen.js';
import { makeLineCode, parseLineCode } from '../../src/chess/lineCode.js';
import { makeSans, sanAt } from '../../src/chess/notation.js';
import { replay } from '../../src/chess/replay.js';
import { parseTypedMove } from '../../src/chess/typedMove.js';
import { exercisesFor } from '../../src/coach/drill/exercises.js';
import { mark, optionsFor } from '../../src/coach/drill/question.js';
import { afterAnswer } from '../../src/coach/drill/spacing.js';
import { progressOf } from '../../src/coach/goal.js';
import { Guide } from '../../src/coach/guide.js';
import { sampleOf } from '../../src/coach/sample.js';
import { range } from '../../src/stats/group.js';
import { DAY_MS } from '../../src/time.js';
import { defaultModel, EPOCH_MS, gameFrom } from '../support/games.js';

const model = defaultModel();
const guide = new Guide(model, { rating: 1500, pace: 'blitz' });
const movesOf = (line) => replay(line.split(' ')).moves;
const playedIn = (games) => sampleOf('RookLift', games.map(gameFrom), { maxGames: 300 }).played;
const ITALIAN = { colour: 'white', moves: movesOf('e4 e5 Nf3 Nc6 Bc4 Bc5 c3'), branchPly: 4 };

test('a goal counts the games since it was set, by any move order', () => {
  const played = playedIn([
    { moves: 'e4 e5 Nf3 Nc6 Bc4 Bc5' },
    { moves: 'e4 e5 Nf3 Nc6 Bc4 Nf6' },
    { moves: 'e4 e5 Bc4 Nc6 Nf3 Bc5', winner: 'black' },
    { moves: 'e4 e5 Nf3 Nc6 Bb5 a6' },
    { moves: 'e4 c5 Nf3 Nc6 Bc4 e6' },
  ]);
  expect(progressOf(model.expectation, { ...ITALIAN, setAtMs: EPOCH_MS + 1 }, played)).toMatchObject({
    moves: ['e4', 'e5', 'Nf3', 'Nc6', 'Bc4'],
    chances: 3,
    results: { games: 2, score: 0.5, expected: expect.closeTo(0.515, 2) },
  });
});

test("a deck holds the goal's own moves and the player's leak, and every answer is sound and on offer", () => {
  const played = playedIn(
    range(40).map((i) =>
      i % 2 ? { moves: 'e4 e5 Qh5 Nc6 Bc4 g6', winner: 'black' } : { moves: 'e4 c5 Nf3 d6' },
    ),
  );
  const deck = exercisesFor(model, played, ITALIAN);
  const lines = deck.map(({ source, path, answer }) => `${source} ${makeSans([...path, answer]).join(' ')}`);
  expect(lines.slice(0, 2)).toEqual(['goal e4 e5 Nf3 Nc6 Bc4', 'goal e4 e5 Nf3 Nc6 Bc4 Bc5 c3']);
  const leak = deck[lines.indexOf('leak e4 e5 Nf3')];
  expect(optionsFor(guide, leak).map(({ san }) => san)).toEqual(expect.arrayContaining(['Nf3', 'Qh5']));
  expect(mark(guide, leak, leak.habit)).toMatchObject({ mark: 'wrong', isPassed: false });
  for (const exercise of deck) {
    expect([
      moverAt(exercise.path.length),
      guide.isSound(boardAfter(exercise.path), exercise.answer),
    ]).toEqual(['white', true]);
    expect(optionsFor(guide, exercise).map(({ move }) => move)).toContain(exercise.answer);
  }
});

test('another sound move passes in a leak, but not in a goal', () => {
  const exercise = { path: ITALIAN.moves.slice(0, 4), answer: ITALIAN.moves[4] };
  const spanish = movesOf('e4 e5 Nf3 Nc6 Bb5').at(-1);
  expect(['leak', 'goal'].map((source) => mark(guide, { ...exercise, source }, spanish))).toMatchObject([
    { mark: 'sound', isPassed: true },
    { mark: 'sound', isPassed: false },
  ]);
});

test('waits grow with each right answer on time, stand for an early one, and collapse on a slip', () => {
  let memory = { streak: 0, dueAtMs: 0 };
  const waits = range(4).map(() => {
    const nowMs = memory.dueAtMs;
    memory = afterAnswer(memory, true, nowMs);
    return Math.round((memory.dueAtMs - nowMs) / DAY_MS);
  });
  expect(waits).toEqual([1, 3, 7, 16]);
  expect(afterAnswer(memory, true, memory.dueAtMs - 1)).toEqual(memory);
  expect(afterAnswer(memory, false, 0)).toEqual({ streak: 0, dueAtMs: 600_000 });
});

test.each([
  ['nc3', 'Nc3'],
  [' 4. NC3 ', 'Nc3'],
  ['o-o', 'O-O'],
  ['b3', 'b3'],
  ['B3', 'b3'],
  ['bb3', 'Bb3'],
  ['Ke3', undefined],
])('the typed move %j', (typed, san) => {
  const path = ITALIAN.moves.slice(0, 6);
  const move = parseTypedMove(boardAfter(path), typed);
  expect(move && sanAt([...path, move], 6)).toBe(san);
});

test('a line survives its code, and an illegal one is refused', () => {
  expect(parseLineCode(makeLineCode(ITALIAN.moves))).toEqual(ITALIAN.moves);
  expect(parseLineCode(makeLineCode(ITALIAN.moves.slice(1)))).toBeUndefined();
});
