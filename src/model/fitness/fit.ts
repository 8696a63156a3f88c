import { mean, round, sum, variance } from '../../stats/describe.js';
import { groupBy, range } from '../../stats/group.js';
import { PACES, type Pace, paceOf } from '../bands.js';
import { mapCareers } from '../corpus/careers.js';
import type { GameTable } from '../corpus/table.js';
import { type Filter, repertoiresIn } from '../filters.js';
import { meanRating, type Outing } from '../outing.js';
import { fitCredit } from './credit.js';
import type { FitnessModel, PeerGroup, Spread } from './fitness.js';

interface Sample {
  readonly games: number;
  readonly mean: number;
  readonly variance: number;
  readonly rating: number | undefined;
  readonly pace: Pace | undefined;
}

const MIN_GAMES = 8;
const MIN_PEERS = 150;
const SMALLEST_DEVIATION = 0.05;

/** One-way analysis of variance: the players' means spread by their true values and by chance. */
function spreadOf(samples: readonly Sample[]): Spread {
  const freedom = sum(samples.map(({ games }) => games - 1));
  const within = sum(samples.map((sample) => (sample.games - 1) * sample.variance)) / (freedom || 1);
  const means = samples.map((sample) => sample.mean);
  const between = variance(means) - mean(samples.map(({ games }) => within / games));
  const deviation = (value: number): number => round(Math.sqrt(Math.max(value, SMALLEST_DEVIATION ** 2)), 4);
  return {
    players: samples.length,
    mean: round(mean(means), 4),
    between: deviation(between),
    within: deviation(within),
  };
}

/** A group for every hundred rating points, as narrow as its numbers allow. */
function peerGroupsOf(samples: readonly Sample[], pace: Pace | undefined): PeerGroup[] {
  return range(26).flatMap((step) => {
    const centre = 500 + 100 * step;
    for (const reach of [100, 200, 300]) {
      const [from, to] = [centre - reach, centre + reach];
      const peers = samples.filter(({ rating = -1 }) => rating >= from && rating < to);
      if (peers.length >= MIN_PEERS) return { ...spreadOf(peers), pace, from, to };
    }
    return [];
  });
}

export function fitFitness(table: GameTable, filter: Filter): FitnessModel {
  const filtered = repertoiresIn(table, filter);
  const { complexity, credit } = fitCredit(
    filtered.length >= MIN_PEERS ? filtered : repertoiresIn(table, {}),
  );
  const sampleOf = (outings: readonly Outing[], pace?: Pace): Sample => {
    const credits = outings.map(({ node }) => credit[node]);
    return {
      games: outings.length,
      mean: mean(credits),
      variance: variance(credits),
      rating: meanRating(outings),
      pace,
    };
  };

  const regulars = mapCareers(table, MIN_GAMES, ({ outings }) => sampleOf(outings));
  const byPace = mapCareers(table, MIN_GAMES, ({ outings }) =>
    [...groupBy(outings, ({ speed }) => speed && paceOf(speed))]
      .filter(([, games]) => games.length >= MIN_GAMES)
      .map(([pace, games]) => sampleOf(games, pace)),
  ).flat();
  return {
    complexity,
    credit,
    everyone: spreadOf(
      regulars.length > 1 ? regulars : mapCareers(table, 1, ({ outings }) => sampleOf(outings)),
    ),
    peerGroups: [
      ...peerGroupsOf(regulars, undefined),
      ...PACES.flatMap((pace) =>
        peerGroupsOf(
          byPace.filter((sample) => sample.pace === pace),
          pace,
        ),
      ),
    ],
  };
}
