import { COLOURS } from '../chess/colour.js';
import { type Expectation, expectedPoints } from '../model/expectation.js';
import { mean, quantile, sum } from '../stats/describe.js';
import { range, rankBy } from '../stats/group.js';
import { seededRandom } from '../stats/random.js';
import { chosenPassages, facedPassages, type Passage, sharedGames } from './lines.js';
import { resultsOf, shrunkSurplus } from './results.js';
import type { Played } from './sample.js';
import { turnsOf } from './turns.js';

/** A line in which the player scores under expectation. */
export interface WeakLine extends Passage {
  /** Points lost: its games times its shrunk shortfall. */
  readonly cost: number;
  /** Whether the shortfall is more than the worst of so many lines would show by chance. */
  readonly isLeak: boolean;
}

const MIN_GAMES = 12;
/** The share of players without any weakness who are told of one. */
const FALSE_ALARM_RATE = 0.05;
const SIMULATIONS = 400;
/** Short of a leak, a line is worth watching from here, in standard errors. */
const WATCH_Z = -1;

/** The player's weak lines, leaks first and then by cost. Of lines that share most of their games, only the clearest is kept. */
export function weakLines(expectation: Expectation, all: readonly Played[]): WeakLine[] {
  const passages = COLOURS.flatMap((colour) => {
    const turns = turnsOf(all, colour, 2);
    return [...chosenPassages(turns), ...facedPassages(turns)];
  }).filter(({ played }) => played.length >= MIN_GAMES);
  if (passages.length === 0) return [];

  const expected = Float64Array.from(all, (played) => expectedPoints(expectation, played));
  const drawRate = mean(all.map(({ points }) => Number(points === 0.5)));
  const drawChances = expected.map((points) => Math.min(drawRate, points, 1 - points));
  const indexes = new Map(all.map((played, i) => [played, i]));
  const tests = passages.map((passage) => {
    const games = passage.played.map((played) => indexes.get(played) ?? 0);
    const deviation = Math.sqrt(sum(games.map((i) => expected[i] * (1 - expected[i]) - drawChances[i] / 4)));
    const par = sum(games.map((i) => expected[i]));
    return {
      passage,
      z(points: Float64Array): number {
        let total = 0;
        for (const i of games) total += points[i];
        return (total - par) / deviation;
      },
    };
  });

  // The lines overlap, so the threshold comes from replaying these very games with results drawn by chance.
  const random = seededRandom(all.length);
  const worstByChance = range(SIMULATIONS).map(() => {
    const points = expected.map((mean, i) => {
      const luck = random();
      return luck < drawChances[i] ? 0.5 : Number(luck < mean + drawChances[i] / 2);
    });
    return Math.min(...tests.map(({ z }) => z(points)));
  });
  const threshold = quantile(worstByChance, FALSE_ALARM_RATE);

  const actual = Float64Array.from(all, ({ points }) => points);
  const weak: WeakLine[] = [];
  // Of lines with the same games, the shortest says it best.
  for (const { passage, z } of rankBy(
    rankBy(tests, ({ passage }) => -passage.moves.length),
    ({ z }) => -z(actual),
  )) {
    const isRepeat = weak.some(
      (other) => 2 * sharedGames(other, passage) > Math.min(other.played.length, passage.played.length),
    );
    if (z(actual) > WATCH_Z || isRepeat) continue;
    const cost = -passage.played.length * shrunkSurplus(resultsOf(expectation, passage.played));
    weak.push({ ...passage, cost, isLeak: z(actual) < threshold });
  }
  return rankBy(
    rankBy(weak, ({ cost }) => cost),
    ({ isLeak }) => Number(isLeak),
  );
}
