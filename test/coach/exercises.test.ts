import { expect, test } from 'vitest';
import { endOf, movesOf, parseLine } from '../../src/chess/line.js';
import { exerciseBy } from '../../src/coach/exercises/candidate.js';
import { chooseExercises } from '../../src/coach/exercises/choose.js';
import { fittingRating } from '../../src/coach/exercises/difficulty.js';
import { mixFor, USUAL_MIX } from '../../src/coach/exercises/exercise.js';
import { planMoveOf, withSolution } from '../../src/coach/exercises/solution.js';
import { changeSince } from '../../src/coach/findings/skills.js';
import { afterStep, streakOn } from '../../src/coach/training/today/today.js';
import { mean, sum } from '../../src/stats/describe.js';
import { range } from '../../src/stats/group.js';
import { seededRandom } from '../../src/stats/random.js';
import { exerciseWhy } from '../../src/view/exerciseWords.js';
import { plainText } from '../../src/view/plain.js';
import { pliesAfter } from '../support/explained.js';
import { defaultModel } from '../support/games.js';

test.each([1100, 1600, 2100])(
  'a simulated solver of %i, first taken for 1600, comes to get three in four',
  (ability) => {
    const random = seededRandom(ability);
    const results = [];
    while (results.length < 600) {
      const rating = fittingRating(1300, results);
      results.push({ rating, isRight: random() < 1 / (1 + 10 ** ((rating - ability) / 400)) });
    }
    expect(mean(results.slice(50).map(({ isRight }) => Number(isRight)))).toBeCloseTo(0.75, 1);
  },
);

test('the costliest skill gets most of the mix, and every kind keeps some', () => {
  const mix = mixFor({
    measures: [
      { skill: 'threats', cost: 9 },
      { skill: 'centre', cost: 1 },
    ],
  });
  expect(sum(Object.values(mix))).toBeCloseTo(1);
  expect([mix.defend > 0.5, Math.min(...Object.values(mix)) > 0.05]).toEqual([true, true]);
});

test('exercises are chosen near the rating, of several kinds, and with no answer twice', () => {
  const offered = range(40).map((i) => ({
    kind: Object.keys(USUAL_MIX)[i % 5],
    rating: 800 + 30 * i,
    answer: i >> 1,
  }));
  const chosen = chooseExercises(offered, 5, { rating: 1400, mix: USUAL_MIX, luck: () => 0.5 });
  expect(Math.max(...chosen.map(({ rating }) => Math.abs(rating - 1400)))).toBeLessThanOrEqual(200);
  expect(new Set(chosen.map(({ answer }) => answer)).size).toBe(5);
  expect(new Set(chosen.map(({ kind }) => kind)).size).toBeGreaterThan(3);
});

test('a streak forgives one day and not two, and a day counts once', () => {
  const practised = (streak, day) =>
    afterStep({ day, streak, steps: [], results: [], taps: 0 }, {}, 2).streak;
  const after = (days) => days.reduce(practised, { days: 0, lastDay: 0 });
  expect(
    [
      [10, 10, 11],
      [10, 11, 13],
      [10, 11, 14],
    ].map((days) => after(days).days),
  ).toEqual([2, 3, 1]);
  expect([13, 14].map((day) => streakOn(day, after([10, 11])))).toEqual([2, 0]);
});

test("a skill's change sets later games beside earlier ones, and needs ten of each", () => {
  const skills = { playedAtMs: range(40) };
  const measure = { times: range(40).map((game) => (game < 20 ? game % 2 : 0)) };
  expect(changeSince(skills, measure, 20)).toEqual({ value: -5, margin: 2.2 });
  expect(changeSince(skills, measure, 35)).toBeUndefined();
});

/** As if the engine had given the best line after those moves, and scored the likely one that many centipawns lower. */
function exerciseAfter(moves, likelyLine, bestLine, centipawns) {
  const line = parseLine(moves);
  const [likely, best] = [likelyLine, bestLine].map((sans) => pliesAfter(moves, sans));
  const found = new Map([
    [likely[0].after.key(), { centipawns: -centipawns, bestLine: movesOf(likely.slice(1)), depth: 14 }],
    [endOf(line).key(), { centipawns: 0, bestLine: movesOf(best), depth: 14 }],
  ]);
  const evals = (key) => found.get(key);
  const exercise = exerciseBy(defaultModel(), evals, { line, likely: likely[0], followsError: false });
  return exercise && withSolution(defaultModel(), evals, exercise);
}

test('a break is a plan exercise only if it gives up nothing', () => {
  const moves = 'e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 h6';
  const slow = 'Kh2 Na5 Bc2 c5 Kg1 Qc7';
  expect(exerciseAfter(moves, slow, 'd4 exd4 cxd4 Re8 Nc3', 150).exercise.kind).toBe('plan');
  expect(exerciseAfter(moves, slow, 'd4 exd4 Bf4 Re8 Qe2 Bf8', 150)?.exercise).toBeUndefined();
});

test('a retreat from an attack is no plan exercise, though strong players make it', () => {
  const moves = 'd4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 h6';
  expect(planMoveOf(defaultModel(), pliesAfter(moves, 'Bh4')[0])).toBeDefined();
  expect(exerciseAfter(moves, 'Bxf6 Bxf6 Qd2 b6 Be2 Bb7', 'Bh4 b6 Be2 Bb7', 120)?.exercise).toBeUndefined();
});

test("a safe capture's sequel is not all the opponent's", () => {
  const line = 'Nxe5 Qg5 d4 Qxg2';
  expect(plainText(exerciseWhy(exerciseAfter('e4 e5 Nf3 a6', line, line, 0)))).toContain(
    'It is safe: after the best moves, 3…Qg5 4. d4, your winning chances are 50%.',
  );
});
