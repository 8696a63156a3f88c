import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/time.js';
import { range } from '../../src/stats/group.js';
import { startClub } from '../support/club.js';
import { FIRST_MONDAY_MS, replayWeeks } from '../support/clubWeeks.js';
import { member } from '../support/discord.js';
import { SHALLOW_ENGINE } from '../support/engine.js';
import { expectGoodWeeks } from '../support/expectWeeks.js';
import { simulatedJson } from '../support/games.js';

/** Six games a week each, from five weeks before. Short games keep the engine's work small. */
const careers = range(12).map((n) => {
  const name = `P${String(n).padStart(2, '0')}_simulated`;
  const games = simulatedJson({ name, rating: 900 + 90 * n }, 78).map(({ moves, clocks: _, ...game }, i) => ({
    ...game,
    moves: moves.split(' ').slice(0, 10).join(' '),
    createdAt: FIRST_MONDAY_MS + Math.round(((7 * i) / 6 - 35) * DAY_MS),
  }));
  return { name, games };
});

test('eight weeks of a club of twelve, across restarts and a change of the clocks', async () => {
  const club = await startClub();
  const { read, lessons } = await replayWeeks(club, careers, SHALLOW_ENGINE, 120_000);
  expectGoodWeeks(club, careers, lessons);

  const plans = club.discord.directs.filter(({ user }) => user === member(1).user);
  for (const { words } of plans) expect(words).toMatch(/^Your week.*Last week: \d of \d done/s);
  expect(read.some(({ words }) => /^Last week.*Learnt in a drill.*Your week/s.test(words))).toBe(true);
  expect(read.some(({ words }) => words.includes('Position of the week'))).toBe(true);
  expect(read.some(({ words }) => words.includes("The last position's answer"))).toBe(true);
}, 1_800_000);
