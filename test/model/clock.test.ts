import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clocksLeft, moveSeconds } from '../../src/games/moveTimes.js';
import { MOVERS } from '../../src/model/clock/choices.js';
import {
  breakEvenSeconds,
  expectedScore,
  priceOfSecond,
  situationsOf,
} from '../../src/model/clock/outcome.js';
import { kernelWidth } from '../../src/model/clock/rhythm.js';
import { range } from '../../src/stats/group.js';
import { account, defaultModel, gameFrom, pgn, read } from '../support/games.js';
import { corpusOf } from '../support/population.js';

test('the clock is rebuilt from times spent, and centisecond clocks are read', async () => {
  const [fics, lichess] = await read(
    pgn(
      '1. e4 {[%emt 0.0]} e5 {[%emt 0.0]} 2. Nf3 {[%emt 4.5]} Nc6 {[%emt 0:01:02]} {Black forfeits on time}',
      { TimeControl: '180+2' },
    ) + pgn('1. e4 {[%clkc 18003]} e5 {[%clkc 18003]} 2. Nf3 {[%clkc 17550]}', { TimeControl: '180+0' }),
  );
  expect([moveSeconds(fics), clocksLeft(fics), fics.ending]).toEqual([
    [0, 0, 4.5, 62],
    [180, 180, 177.5, 120],
    'flag',
  ]);
  expect(moveSeconds(lichess)).toEqual([0, 0, 4.53]);
});

/** Both sides take `seconds` for each of moves 2 to 4. */
function steadyGame(i, seconds, more = {}) {
  return gameFrom({
    players: { white: account(`w${i}`), black: account(`b${i}`) },
    moves: i % 2 === 0 ? 'e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O' : 'd4 d5 Nf3 Nf6 Bf4 Bf5 e3 e6',
    clock: { initial: 180, increment: 0 },
    clocks: range(8).map((ply) => 100 * (180 - seconds * Math.floor(ply / 2))),
    ...more,
  });
}

test("a group's figures agree with a case worked by hand", async () => {
  const games = range(200).map((i) => steadyGame(i, i % 2 === 0 ? 1 : 5));
  // The same game again, with evals: White's third move drops three pawns.
  const analysed = steadyGame(0, 1, {
    analysis: [0, 0, 0, 0, -300, -300, -300, -300].map((value) => ({ eval: value })),
  });
  const berserk = steadyGame(999, 1, { clocks: [9000, 18_000, 8000, 17_000, 7000, 16_000, 6000, 15_000] });
  const { groups } = (await corpusOf([...games, analysed, analysed, berserk])).clocks.model();
  expect(groups).toMatchObject([{ timeControl: '180+0', from: 1400, to: 1700 }]);
  const [{ pace, rhythm, choices, errors }] = groups;
  expect([
    pace.games,
    pace.moves[1],
    pace.seconds.mean[3],
    pace.seconds.deviation[3],
    pace.left.mean[4],
  ]).toEqual([400, 0, 3, 2, 171]);
  expect([rhythm.own[0][2], rhythm.opponent[3], kernelWidth(rhythm, 2, 0.1)]).toEqual([1, 1, 2]);
  expect(choices.entropy.slice(1, 3)).toEqual([1, 0]);
  expect(choices.movers[MOVERS.indexOf('castling')][4]).toBe(0.5);
  expect([errors.games, errors.blunders[3], errors.firstBlunders[3], errors.scoreChange[3]]).toEqual([
    2, 1, 1, -1.5,
  ]);
});

test("a situation has each side's latest clock", () => {
  const game = steadyGame(0, 5, { analysis: [{ eval: 10 }, {}, { eval: 30 }] });
  expect(situationsOf(game).slice(0, 4)).toMatchObject([
    { ownSeconds: 180 },
    null,
    { centipawns: 30, ownSeconds: 175, otherSeconds: 180 },
    null,
  ]);
});

test('expected scores add up to one, and a better position never hurts', () => {
  const seconds = fc.integer({ min: 0, max: 1800 });
  const situations = fc.record({
    centipawns: fc.integer({ min: -1500, max: 1500 }),
    ownSeconds: seconds,
    otherSeconds: seconds,
    incrementSeconds: fc.nat(30),
    ply: fc.nat(200),
  });
  const score = (situation) => expectedScore(defaultModel().outcome, situation);
  fc.assert(
    fc.property(situations, (each) => {
      const swapped = {
        ...each,
        centipawns: -each.centipawns,
        ownSeconds: each.otherSeconds,
        otherSeconds: each.ownSeconds,
      };
      expect(score(each) + score(swapped)).toBeCloseTo(1, 10);
      expect(score({ ...each, centipawns: each.centipawns + 50 })).toBeGreaterThanOrEqual(score(each));
      expect(score({ ...each, ownSeconds: each.ownSeconds + 5 })).toBeGreaterThanOrEqual(score(each));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a second is dearer on a low clock, and a piece is cancelled near the paper's 17 s", () => {
  const { outcome } = defaultModel();
  expect(priceOfSecond(outcome, 20, 0)).toBeGreaterThan(5 * priceOfSecond(outcome, 180, 0));
  expect(priceOfSecond(outcome, 20, 0)).toBeGreaterThan(priceOfSecond(outcome, 20, 3));
  expect(Math.abs(breakEvenSeconds(outcome, 300, 25) - 17)).toBeLessThan(3);
});
