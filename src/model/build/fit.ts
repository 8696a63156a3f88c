import { Failure } from '../../base/problem.js';
import { fitOutcome } from '../clock/outcome.js';
import type { Corpus } from '../corpus/corpus.js';
import { DEFAULT_FILTERS, type Filters } from '../corpus/filters.js';
import { POOLS, poolSize } from '../corpus/table.js';
import { MODEL_FORMAT, MODEL_VERSION, type Model } from '../model.js';
import { MIN_MOVE_GAMES, type MoveRequest } from '../moves/fit.js';
import { NO_VETTING } from '../tree/vetting.js';
import { type Runner, runnerOn, type Scope } from './tasks.js';

async function fitNetworks(
  run: Runner,
  wanted: Filters,
  games: number,
): Promise<Pick<Model, 'filters' | 'online' | 'board' | 'codes' | 'map'>> {
  let filters = wanted;
  let [online, overTheBoard] = await Promise.all(
    POOLS.map((pool) => run('population', pool, filters.networks[pool])),
  );
  if (!online && !overTheBoard && filters === DEFAULT_FILTERS) {
    // A club's file has few regulars; a rough network serves it better than none.
    filters = { ...filters, networks: { ...filters.networks, online: { minGames: 2 } } };
    online = await run('population', 'all', filters.networks.online);
  }
  // Masters keep to their systems, so their network has the clearer communities.
  const mapped = overTheBoard ?? online;
  if (!mapped) throw new Failure({ kind: 'tooLittleToFit', games, preset: filters.preset });
  const codes = await run('codes', 'all');
  return {
    filters,
    online,
    board: overTheBoard,
    codes,
    map: await run('map', 'all', overTheBoard ? 'board' : 'online', mapped.network.neighbours, codes),
  };
}

async function fitTrees(
  run: Runner,
  scope: Scope,
  hasMasters: boolean,
): Promise<Pick<Model, 'expectation' | 'peers' | 'masters' | 'theory'>> {
  const expectation = await run('expectation', scope);
  const [peers, masters] = await Promise.all([
    run('peers', scope, expectation),
    hasMasters ? run('peers', 'board', expectation) : undefined,
  ]);
  return { expectation, peers, masters, theory: await run('theory', 'all', { peers, masters }) };
}

/**
 * The model comes without the engine's verdicts, and without moves unless `moveFit` asks for them. `run` may spread
 * the work over threads, which changes no bit of it.
 */
export async function fitModel(
  corpus: Corpus,
  filters: Filters = DEFAULT_FILTERS,
  run: Runner = runnerOn(corpus.games.table()),
  moveFit?: MoveRequest,
): Promise<Model> {
  const table = corpus.games.table();
  if (table.size === 0) throw new Failure({ kind: 'tooLittleToFit', games: 0, preset: filters.preset });
  // Reports are for online players, so their games set the scales unless they are very few.
  const scope = poolSize(table, 'online') >= table.size / 20 ? 'online' : 'all';
  const [moves, plans, trees, networks, fitness, level, repertoires] = await Promise.all([
    moveFit && table.size >= MIN_MOVE_GAMES
      ? run('moves', 'all', { ...moveFit, sources: corpus.sources })
      : undefined,
    run('plans', 'all'),
    fitTrees(run, scope, scope === 'online' && poolSize(table, 'board') > 0),
    fitNetworks(run, filters, table.size),
    run('fitness', scope, filters.fitness),
    run('level', scope),
    run('repertoires', 'all', filters),
  ]);
  return {
    format: MODEL_FORMAT,
    version: MODEL_VERSION,
    sources: corpus.sources,
    counts: { games: table.size, players: table.names.length, playerShare: corpus.games.playerShare },
    ...networks,
    ...trees,
    fitness,
    level,
    vetting: NO_VETTING,
    repertoires,
    clock: corpus.clocks.model(),
    outcome: fitOutcome(corpus.clocks.scoredGames),
    plans,
    moves,
  };
}
