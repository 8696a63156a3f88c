import type { Filters } from '../corpus/filters.js';
import { type GameTable, type Pool, poolOf } from '../corpus/table.js';
import { observeFold } from '../eval/folds.js';
import { validatePlans } from '../eval/plans.js';
import { fitFitness } from '../fitness/fit.js';
import { fitLevel } from '../level/fit.js';
import type { Model } from '../model.js';
import { fitMoves } from '../moves/fit.js';
import { fitMap } from '../network/fitMap.js';
import { averageRepertoire, REPERTOIRE_BANDS } from '../openings/averageRepertoires.js';
import { fitCodes } from '../openings/codes.js';
import { fitTheory } from '../openings/theory.js';
import { fitPlans } from '../plans/fit.js';
import { fitExpectation } from '../players/expectation.js';
import { fitPeerTables } from '../tree/fit.js';
import { moveTreeOf } from '../tree/tree.js';
import { fitHabits } from './parts.js';

/** One pool's games, or all. */
export type Scope = Pool | 'all';

/** The long steps of a build. Each is a pure function of the table and of values that can be sent to a thread. */
const TASKS = {
  population: fitHabits,
  fitness: fitFitness,
  level: fitLevel,
  expectation: fitExpectation,
  peers: fitPeerTables,
  codes: fitCodes,
  map: (_: GameTable, ...given: Parameters<typeof fitMap>): Model['map'] => fitMap(...given),
  theory: (table: GameTable, tables: Pick<Model, 'peers' | 'masters'>): Model['theory'] =>
    fitTheory(table, moveTreeOf(tables)),
  repertoires: (table: GameTable, { controls, networks }: Filters): Model['repertoires'] => [
    ...REPERTOIRE_BANDS.flatMap((band) => averageRepertoire(poolOf(table, 'online'), controls, band)),
    ...averageRepertoire(poolOf(table, 'board'), networks.board),
  ],
  plans: fitPlans,
  moves: fitMoves,
  fold: observeFold,
  plansFold: validatePlans,
};

export type BuildTaskName = keyof typeof TASKS;

type TaskArguments<Name extends BuildTaskName> = (typeof TASKS)[Name] extends (
  table: GameTable,
  ...rest: infer Rest
) => unknown
  ? Rest
  : never;

/** Runs a task on a corpus's games, in this thread or another. */
export type Runner = <Name extends BuildTaskName>(
  name: Name,
  scope: Scope,
  ...given: TaskArguments<Name>
) => Promise<ReturnType<(typeof TASKS)[Name]>>;

export function runTask(
  table: GameTable,
  name: BuildTaskName,
  scope: Scope,
  given: readonly unknown[],
): unknown {
  return Reflect.apply(TASKS[name], undefined, [scope === 'all' ? table : poolOf(table, scope), ...given]);
}

export function runnerOn(table: GameTable): Runner {
  // The compiler cannot follow one name through both the arguments and the result.
  return (async (name: BuildTaskName, scope: Scope, ...given: unknown[]) =>
    runTask(table, name, scope, given)) as Runner;
}
