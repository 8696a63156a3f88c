import type { Scales } from '../build/parts.js';
import type { Career } from '../corpus/careers.js';
import type { Filters } from '../corpus/filters.js';
import { POOLS, type Pool } from '../corpus/table.js';
import type { Population } from '../model.js';
import { type Adopter, adoptionOf, adoptionScores, observeAdoption, windowsOf } from './adoption.js';
import { observePeerTables, type PeerTest, peerTableScores } from './peerTables.js';
import { type Controls, observeRatings, type RatedPlayer, ratingScores, scatterOf } from './ratings.js';
import type { ModelScore, Scorecard } from './scorecard.js';

/** No score is taken on a player with fewer games. */
export const REGULAR_GAMES = 20;

/** What has been seen of one player under test. */
export interface Observation {
  readonly pool: Pool;
  readonly rated: readonly RatedPlayer[];
  readonly peerTest: PeerTest | undefined;
  readonly adopter: Adopter | undefined;
}

/** The parts under test. `scales` are only for online players. */
interface Subject {
  readonly population: Population | undefined;
  readonly scales?: Scales;
  readonly controls?: Controls;
}

export function observe(
  { population, scales, controls }: Subject,
  filters: Filters,
  pool: Pool,
  { playerGames }: Career,
): Observation {
  const windows = windowsOf(filters.windows[pool], playerGames);
  return {
    pool,
    rated: scales ? observeRatings(scales, controls, filters.scored, playerGames) : [],
    peerTest: scales && observePeerTables(scales, playerGames),
    adopter: population && windows && observeAdoption(population, windows),
  };
}

export function evaluationOf(
  method: string,
  observations: readonly Observation[],
  outcomes: readonly ModelScore[],
): Scorecard {
  const rated = observations.flatMap((each) => each.rated);
  const adopters = (pool: Pool): Adopter[] =>
    observations.flatMap((each) => (each.pool === pool && each.adopter) || []);
  return {
    method,
    scores: [
      ...ratingScores(rated),
      ...POOLS.flatMap((pool) => adoptionScores(pool, adopters(pool))),
      ...peerTableScores(observations.flatMap(({ peerTest }) => peerTest ?? [])),
      ...outcomes,
    ],
    adoption: { online: adoptionOf(adopters('online')), board: adoptionOf(adopters('board')) },
    scatter: scatterOf(rated),
  };
}
