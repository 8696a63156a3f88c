import { mean, round, sum, variance } from '../../stats/describe.js';
import { groupBy, range } from '../../stats/group.js';
import { mapCareers } from '../corpus/careers.js';
import { type Filter, repertoiresIn } from '../corpus/filters.js';
import type { GameTable } from '../corpus/table.js';
import { SPEED_GROUPS, type SpeedGroup, speedGroupOf } from '../players/bands.js';
import { meanRating, type PlayerGame } from '../players/playerGame.js';
import { fitCredit } from './credit.js';
import type { FitnessModel, FitnessPeers, Spread } from './fitness.js';

interface Sample {
  readonly games: number;
  readonly mean: number;
  readonly variance: number;
  readonly rating: number | undefined;
  readonly speedGroup: SpeedGroup | undefined;
}

const MIN_PLAYER_GAMES = 8;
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
function fitnessPeersOf(samples: readonly Sample[], speedGroup: SpeedGroup | undefined): FitnessPeers[] {
  return range(26).flatMap((step) => {
    const centre = 500 + 100 * step;
    for (const reach of [100, 200, 300]) {
      const from = centre - reach;
      const to = centre + reach;
      const peers = samples.filter(({ rating = -1 }) => rating >= from && rating < to);
      if (peers.length >= MIN_PEERS) return { ...spreadOf(peers), pace: speedGroup, from, to };
    }
    return [];
  });
}

export function fitFitness(table: GameTable, filter: Filter): FitnessModel {
  const filtered = repertoiresIn(table, filter);
  const { complexity, credit } = fitCredit(
    filtered.length >= MIN_PEERS ? filtered : repertoiresIn(table, {}),
  );
  const sampleOf = (playerGames: readonly PlayerGame[], speedGroup?: SpeedGroup): Sample => {
    const credits = playerGames.map(({ node }) => credit[node]);
    return {
      games: playerGames.length,
      mean: mean(credits),
      variance: variance(credits),
      rating: meanRating(playerGames),
      speedGroup,
    };
  };

  const regulars = mapCareers(table, MIN_PLAYER_GAMES, ({ playerGames }) => sampleOf(playerGames));
  const bySpeed = mapCareers(table, MIN_PLAYER_GAMES, ({ playerGames }) =>
    [...groupBy(playerGames, ({ speed }) => speed && speedGroupOf(speed))]
      .filter(([, games]) => games.length >= MIN_PLAYER_GAMES)
      .map(([speedGroup, games]) => sampleOf(games, speedGroup)),
  ).flat();
  return {
    complexity,
    credit,
    everyone: spreadOf(
      regulars.length > 1 ? regulars : mapCareers(table, 1, ({ playerGames }) => sampleOf(playerGames)),
    ),
    peerGroups: [
      ...fitnessPeersOf(regulars, undefined),
      ...SPEED_GROUPS.flatMap((speedGroup) =>
        fitnessPeersOf(
          bySpeed.filter((sample) => sample.speedGroup === speedGroup),
          speedGroup,
        ),
      ),
    ],
  };
}
