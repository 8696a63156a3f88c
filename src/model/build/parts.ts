import { type Filter, type Filters, repertoiresIn } from '../corpus/filters.js';
import type { GameTable } from '../corpus/table.js';
import { fitFitness } from '../fitness/fit.js';
import { fitForecast } from '../forecast/fit.js';
import { fitLevel } from '../level/fit.js';
import type { Model, Population } from '../model.js';
import { fitRelatedness } from '../network/relatedness.js';
import { fitExpectation } from '../players/expectation.js';
import { fitPeerTables } from '../tree/fit.js';

/** The parts that measure a player against online players. */
export type Scales = Pick<Model, 'fitness' | 'level' | 'peers' | 'expectation'>;

export function fitScales(table: GameTable, filters: Filters): Scales {
  const expectation = fitExpectation(table);
  return {
    fitness: fitFitness(table, filters.fitness),
    level: fitLevel(table),
    expectation,
    peers: fitPeerTables(table, expectation),
  };
}

export function fitHabits(table: GameTable, filter: Filter): Population | undefined {
  const network = fitRelatedness(repertoiresIn(table, filter));
  return network && { network, forecast: fitForecast(table, network) };
}
