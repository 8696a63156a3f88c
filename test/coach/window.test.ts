import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractSample, extractWindow } from '../../src/app/player/fileSample.js';
import { DAY_MS } from '../../src/base/time.js';
import { extractPlayer } from '../../src/games/extract.js';
import { range } from '../../src/stats/group.js';
import { seededRandom } from '../../src/stats/random.js';
import { gameFrom } from '../support/games.js';

const human = (name) => ({ kind: 'human', name });

const PAIRINGS = ['Müller, Hans', 'Hans Mueller'].flatMap((name) =>
  ['Müller, H.', 'Rival'].flatMap((other) => [
    { white: human(name), black: human(other) },
    { white: human(other), black: human(name) },
  ]),
);

function fileOf(seed, order) {
  const random = seededRandom(seed);
  const pick = (values) => values[Math.floor(random() * values.length)];
  const game = gameFrom();
  return range(9000).map((i) => ({
    ...game,
    id: `game${i}`,
    speed: pick(['blitz', 'rapid']),
    result: pick(['white', 'black', undefined]),
    playedAtMs: random() < 0.02 ? undefined : Math.floor(order(i / 9000, random) * 100 * DAY_MS),
    players: pick(PAIRINGS),
  }));
}

test('thinning a file while it is read changes no sample', async () => {
  const windows = fc.record({
    maxGames: fc.integer({ min: 1, max: 40 }),
    speed: fc.constantFrom(undefined, 'rapid'),
    colour: fc.constantFrom(undefined, 'white', 'black'),
    period: fc.constantFrom(undefined, 'week', 'year'),
  });
  const orders = fc.constantFrom(
    (at) => at,
    (at) => 1 - at,
    (_, random) => random(),
  );
  await fc.assert(
    fc.asyncProperty(fc.nat(), orders, windows, async (seed, order, window) => {
      const games = fileOf(seed, order);
      const thinned = await extractWindow(() => [games], 'hans muller', window);
      const whole = await extractPlayer(() => [games], 'hans muller');
      expect(thinned.games.length).toBeLessThanOrEqual(3 * window.maxGames + 1);
      expect(extractSample(thinned, window)).toEqual(extractSample(whole, window));
    }),
    { seed: 1, numRuns: 12 },
  );
});
