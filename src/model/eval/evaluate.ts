import { playerId } from '../../games/game.js';
import { range } from '../../stats/group.js';
import { hashText } from '../../stats/random.js';
import type { ScoredGame } from '../clock/outcome.js';
import { type Career, careers } from '../corpus/careers.js';
import type { Corpus } from '../corpus/corpus.js';
import { filterTable, type GameTable, outingAt, POOLS, type Pool, poolOf } from '../corpus/table.js';
import { dayOf, type Filters } from '../filters.js';
import type { Habits, Model } from '../model.js';
import { fitHabits, fitScales, type Scales } from '../parts.js';
import { type Adopter, adoptionOf, adoptionScores, observeAdoption, windowsOf } from './adoption.js';
import type { Evaluation, Score } from './evaluation.js';
import { crossValidateOutcome, outcomeScores } from './outcomes.js';
import { observePeerTables, type PeerTest, peerTableScores } from './peerTables.js';
import {
  type Controls,
  fitControls,
  observeRatings,
  type RatedPlayer,
  ratingScores,
  scatterOf,
} from './ratings.js';

export const FOLDS = 5;
const FOLD_SEED = 2;
/** No score is taken on a player with fewer games. */
const REGULAR_GAMES = 20;

export interface TestGames {
  readonly table: GameTable;
  readonly scoredGames: readonly ScoredGame[];
}

export function testGamesOf({ games, clocks }: Corpus): TestGames {
  return { table: games.table(), scoredGames: clocks.scoredGames };
}

/** What has been seen of the players under test, pooled over folds. */
class Observations {
  private readonly rated: RatedPlayer[] = [];
  private readonly peerTests: PeerTest[] = [];
  private readonly adopters: Record<Pool, Adopter[]> = { online: [], board: [] };

  constructor(private readonly filters: Filters) {}

  addOnline(parts: Scales, controls: Controls | undefined, { outings }: Career): void {
    this.rated.push(...observeRatings(parts, controls, this.filters.scored, outings));
    this.peerTests.push(observePeerTables(parts, outings));
  }

  addAdopter(pool: Pool, habits: Habits | undefined, { outings }: Career): void {
    const windows = windowsOf(this.filters.windows[pool], outings);
    if (habits && windows) this.adopters[pool].push(observeAdoption(habits, windows));
  }

  evaluation(method: string, outcomes: readonly Score[]): Evaluation {
    const { rated, adopters, peerTests } = this;
    return {
      method,
      scores: [
        ...ratingScores(rated),
        ...POOLS.flatMap((pool) => adoptionScores(pool, adopters[pool])),
        ...peerTableScores(peerTests),
        ...outcomes,
      ],
      adoption: { online: adoptionOf(adopters.online), board: adoptionOf(adopters.board) },
      scatter: scatterOf(rated),
    };
  }
}

/** Scores a finished model. The caller answers for these games being new to it. */
export function evaluateModel(
  model: Model,
  { table, scoredGames }: TestGames,
  filters: Filters,
  isTested: (name: string) => boolean = () => true,
): Evaluation {
  const observations = new Observations(filters);
  for (const pool of POOLS) {
    for (const career of careers(poolOf(table, pool), REGULAR_GAMES)) {
      if (!isTested(table.names[career.player])) continue;
      if (pool === 'online') observations.addOnline(model, undefined, career);
      observations.addAdopter(pool, model[pool], career);
    }
  }
  return observations.evaluation(
    'On games that the model was not fitted on',
    outcomeScores(model.outcome, scoredGames),
  );
}

function observeFold(
  observations: Observations,
  games: GameTable,
  pool: Pool,
  filters: Filters,
  isInFold: (player: number) => boolean,
): void {
  const windows = filters.windows[pool];
  const tested = new Set<number>();
  for (const { player, outings } of careers(games, REGULAR_GAMES)) {
    if (isInFold(player) && (pool === 'online' || windowsOf(windows, outings))) tested.add(player);
  }
  if (tested.size === 0) return;

  // A tested player's games leave the fit altogether, from their opponents' rows too.
  const isUnseen = (row: number): boolean =>
    !tested.has(games.players[2 * row]) && !tested.has(games.players[2 * row + 1]);
  const training = filters.holdsOutPlayers ? filterTable(games, isUnseen) : games;
  if (training.size === 0) return;
  const secondWindow = windows.after?.from;
  const past =
    secondWindow === undefined
      ? training
      : filterTable(training, (row) => (outingAt(training, row, 'white').day ?? 0) < dayOf(secondWindow));
  const habits = fitHabits(past, filters.networks[pool]);
  const parts = pool === 'online' ? fitScales(training, filters) : undefined;
  const controls = parts && fitControls(training, filters);
  for (const career of careers(games, REGULAR_GAMES)) {
    if (!tested.has(career.player)) continue;
    if (parts) observations.addOnline(parts, controls, career);
    observations.addAdopter(pool, habits, career);
  }
}

/** Refits without each of the first `folds` fifths of the players in turn, and scores on that fifth. */
export function crossValidate(
  { table, scoredGames }: TestGames,
  filters: Filters,
  folds: number,
  onFold?: (fold: number) => void,
): Evaluation {
  const observations = new Observations(filters);
  const foldOf = (player: number): number =>
    filters.holdsOutPlayers ? hashText(playerId(table.names[player]), FOLD_SEED) % FOLDS : 0;
  for (const fold of range(filters.holdsOutPlayers ? folds : 1)) {
    onFold?.(fold);
    for (const pool of POOLS)
      observeFold(observations, poolOf(table, pool), pool, filters, (player) => foldOf(player) === fold);
  }
  return observations.evaluation(
    filters.holdsOutPlayers
      ? `Cross-validated by player, ${folds} of ${FOLDS} folds`
      : 'On the fitted players, as in the paper',
    crossValidateOutcome(scoredGames, folds, FOLDS),
  );
}
