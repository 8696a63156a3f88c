import { expectedPoints } from '../../model/players/expectation.js';
import { mean, quantile, sum } from '../../stats/describe.js';
import { range, rankBy } from '../../stats/group.js';
import { seededRandom } from '../../stats/random.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { resultsOf, shrunkSurplus } from '../player/results.js';
import { type PlayedLine, playedLines, sharedGames } from './lines.js';

/** A line in which the player scores under expectation. */
export interface WeakLine extends PlayedLine {
  /** Points lost: its games times its shrunk shortfall. */
  readonly cost: number;
  /** Whether the shortfall is more than the worst of so many lines would show by chance. */
  readonly isLeak: boolean;
}

const MIN_WEAK_LINE_GAMES = 12;
/** The share of players without any weakness who are told of one. */
const FALSE_ALARM_RATE = 0.05;
const SIMULATIONS = 400;
/** Short of a leak, a line is worth watching from here, in standard errors. */
const WATCH_Z = -1;

/** The player's weak lines, leaks first and then by cost. Of lines that share most of their games, only the clearest is kept. */
export function weakLines({
  model: { expectation },
  sample: { played: all },
  graphs,
}: CoachedPlayer): WeakLine[] {
  const lines = playedLines(graphs, MIN_WEAK_LINE_GAMES);
  if (lines.length === 0) return [];

  const expected = Float64Array.from(all, (played) => expectedPoints(expectation, played));
  const drawRate = mean(all.map(({ points }) => Number(points === 0.5)));
  const drawChances = expected.map((points) => Math.min(drawRate, points, 1 - points));
  const indexes = new Map(all.map((played, i) => [played, i]));
  const tests = lines.map((tested) => {
    const games = tested.played.map((played) => indexes.get(played) ?? 0);
    const deviation = Math.sqrt(sum(games.map((i) => expected[i] * (1 - expected[i]) - drawChances[i] / 4)));
    const par = sum(games.map((i) => expected[i]));
    return {
      tested,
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
  for (const { tested, z } of rankBy(
    rankBy(tests, ({ tested }) => -tested.line.length),
    ({ z }) => -z(actual),
  )) {
    const isRepeat = weak.some(
      (other) =>
        2 * sharedGames(other.played, tested.played).length >
        Math.min(other.played.length, tested.played.length),
    );
    if (z(actual) > WATCH_Z || isRepeat) continue;
    const cost = -tested.played.length * shrunkSurplus(resultsOf(expectation, tested.played));
    weak.push({ ...tested, cost, isLeak: z(actual) < threshold });
  }
  return rankBy(
    rankBy(weak, ({ cost }) => cost),
    ({ isLeak }) => Number(isLeak),
  );
}
