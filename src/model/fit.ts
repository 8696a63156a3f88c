import { Failure } from '../problem.js';
import { fitCodes } from './codes.js';
import type { Corpus } from './corpus/corpus.js';
import { type GameTable, poolOf } from './corpus/table.js';
import { fitExpectation } from './expectation.js';
import { DEFAULT_FILTERS, type Filter, type Filters, repertoiresIn } from './filters.js';
import { fitFitness } from './fitness/fit.js';
import { fitForecast } from './forecast/fit.js';
import { fitLevel } from './level/fit.js';
import { type Habits, MODEL_FORMAT, MODEL_VERSION, type Model } from './model.js';
import { fitMap } from './network/map.js';
import { fitRelatedness } from './network/relatedness.js';
import { fitPeerTables } from './tree/fit.js';

export function fitHabits(table: GameTable, filter: Filter): Habits | undefined {
  const network = fitRelatedness(repertoiresIn(table, filter));
  return network && { network, forecast: fitForecast(table, network) };
}

/** Reports are for online players, so their games set the scales unless they are very few. */
export function scaleSetters(table: GameTable): GameTable {
  const online = poolOf(table, 'online');
  return online.size >= table.size / 20 ? online : table;
}

export function fitModel(corpus: Corpus, filters: Filters = DEFAULT_FILTERS): Model {
  const table = corpus.games.table();
  let online = fitHabits(poolOf(table, 'online'), filters.onlineNetwork);
  const board = fitHabits(poolOf(table, 'board'), filters.boardNetwork);
  if (!online && !board && filters === DEFAULT_FILTERS) {
    // A club's file has few regulars; a rough network serves it better than none.
    filters = { ...filters, onlineNetwork: { minGames: 2 } };
    online = fitHabits(table, filters.onlineNetwork);
  }
  // Masters keep to their systems, so their network has the clearer communities.
  const mapped = board ?? online;
  if (!mapped) throw new Failure({ kind: 'tooLittleToFit', games: table.size });

  const setters = scaleSetters(table);
  const codes = fitCodes(table);
  const expectation = fitExpectation(setters);
  return {
    format: MODEL_FORMAT,
    version: MODEL_VERSION,
    sources: corpus.sources,
    filters,
    counts: { games: table.size, players: table.names.length, playerShare: corpus.games.playerShare },
    online,
    board,
    codes,
    map: fitMap(board ? 'board' : 'online', mapped.network.neighbours, codes),
    fitness: fitFitness(setters, filters.fitness),
    level: fitLevel(setters),
    expectation,
    peers: fitPeerTables(table, expectation),
    clock: corpus.clocks.model(),
  };
}
