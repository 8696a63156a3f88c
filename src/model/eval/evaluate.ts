import { range } from '../../stats/group.js';
import { type Runner, runnerOn } from '../build/tasks.js';
import { careers } from '../corpus/careers.js';
import type { Corpus } from '../corpus/corpus.js';
import { type Filters, FOLDS } from '../corpus/filters.js';
import { POOLS, poolOf } from '../corpus/table.js';
import type { Model } from '../model.js';
import { evaluationOf, observe, REGULAR_GAMES } from './observations.js';
import { crossValidateOutcome, outcomeScores } from './outcomes.js';
import { planScores } from './plans.js';
import type { Scorecard } from './scorecard.js';

/** Scores a finished model. The caller answers for these games being new to it. */
export function evaluateModel(
  model: Model,
  { games, clocks }: Corpus,
  filters: Filters,
  isTested: (name: string) => boolean = () => true,
): Scorecard {
  const table = games.table();
  const observations = POOLS.flatMap((pool) => {
    const subject = { population: model[pool], scales: pool === 'online' ? model : undefined };
    const tested = careers(poolOf(table, pool), REGULAR_GAMES, (player) => isTested(table.names[player]));
    return Array.from(tested, (career) => observe(subject, filters, pool, career));
  });
  return evaluationOf('On games that the model was not fitted on', observations, [
    ...outcomeScores(model.outcome, clocks.scoredGames),
    ...planScores(model.plans, table),
  ]);
}

/** Refits without each of the first `folds` fifths of the players in turn, and scores on that fifth. */
export async function crossValidate(
  { games, clocks }: Corpus,
  filters: Filters,
  folds: number,
  run: Runner = runnerOn(games.table()),
): Promise<Scorecard> {
  const observed = POOLS.flatMap((pool) =>
    range(filters.holdsOutPlayers ? folds : 1).map((fold) => run('fold', pool, pool, filters, fold)),
  );
  const method = filters.holdsOutPlayers
    ? `Cross-validated by player, ${folds} of ${FOLDS} folds`
    : 'On the fitted players, as in the paper';
  const [plans, ...observations] = await Promise.all([run('plansFold', 'all'), ...observed]);
  return evaluationOf(method, observations.flat(), [
    ...crossValidateOutcome(clocks.scoredGames, folds, FOLDS),
    ...plans,
  ]);
}
