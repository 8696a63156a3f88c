import { quantile } from '../../stats/describe.js';
import { range, rankBy } from '../../stats/group.js';
import { seededRandom } from '../../stats/random.js';
import { type PlayedLine, playedLines, sharedGames } from '../openings/lines.js';
import { byPosition, byResults, type Measure } from '../openings/measures.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';

/** A line in which the player falls short of par. */
export interface WeakLine extends PlayedLine {
  readonly basis: Measure['basis'];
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

function totalOver(indexes: readonly number[], values: Float64Array): number {
  let total = 0;
  for (const i of indexes) total += values[i];
  return total;
}

function overlaps(a: PlayedLine, b: PlayedLine): boolean {
  return 2 * sharedGames(a.games, b.games).length > Math.min(a.games.length, b.games.length);
}

/** The player's weak lines, leaks first and then by cost. Of lines that share most of their games, only the clearest is kept. */
export function weakLines(
  player: CoachedPlayer,
  measure: Measure = byPosition(player) ?? byResults(player),
): WeakLine[] {
  const { basis, games, surplus, variances, draw, priorGames, points } = measure;
  const indexOf = new Map(games.map((sampled, i) => [sampled, i]));
  const tests = playedLines(player.graphs, MIN_WEAK_LINE_GAMES).flatMap((tested) => {
    const indexes = tested.games.map((sampled) => indexOf.get(sampled)).filter((i) => i !== undefined);
    const deviation = Math.sqrt(totalOver(indexes, variances));
    return indexes.length === 0
      ? []
      : { tested, indexes, deviation, z: totalOver(indexes, surplus) / deviation };
  });
  // Of lines with the same games, the shortest says it best.
  const shortestFirst = rankBy(tests, ({ tested }) => -tested.line.length);
  const suspected = rankBy(shortestFirst, ({ z }) => -z).filter(({ z }) => z <= WATCH_Z);
  if (suspected.length === 0) return [];

  // The lines overlap, so the threshold comes from replaying these very games by chance.
  const random = seededRandom(games.length);
  const drawn = new Float64Array(games.length);
  const worstByChance = range(SIMULATIONS).map(() => {
    for (let i = 0; i < drawn.length; i++) drawn[i] = draw(i, random());
    return Math.min(...tests.map(({ indexes, deviation }) => totalOver(indexes, drawn) / deviation));
  });
  const threshold = quantile(worstByChance, FALSE_ALARM_RATE);

  const weak: WeakLine[] = [];
  for (const { tested, indexes, z } of suspected) {
    if (weak.some((other) => overlaps(other, tested))) continue;
    const shrunk = totalOver(indexes, surplus) / (indexes.length + priorGames);
    weak.push({ ...tested, basis, cost: -points * tested.games.length * shrunk, isLeak: z < threshold });
  }
  return rankBy(
    rankBy(weak, ({ cost }) => cost),
    ({ isLeak }) => Number(isLeak),
  );
}
