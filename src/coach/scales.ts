import { fitnessOf } from '../model/fitness/fitness.js';
import { adoptionLogits, likeliestUnplayed } from '../model/forecast/forecast.js';
import { levelOf } from '../model/level/level.js';
import { habitsFor, type Model } from '../model/model.js';
import { nodeLabel } from '../model/node.js';
import { type Outing, repertoireOf } from '../model/outing.js';
import { round } from '../stats/describe.js';

/** What the model makes of a player's moves. No rating enters it. */
export interface Glance {
  readonly games: number;
  readonly fitness: number;
  readonly fitnessInterval: readonly number[];
  /** Null only if the model was built from games without ratings. */
  readonly level: number | null;
  readonly levelInterval: readonly number[] | null;
  /** The unplayed openings likeliest to be taken up, as `B20:black`. */
  readonly forecast: readonly string[];
}

const FORECAST_LENGTH = 10;

export function scalesOf(model: Model, outings: readonly Outing[]): Omit<Glance, 'games' | 'forecast'> {
  const fitness = fitnessOf(model.fitness, repertoireOf(outings));
  const level = model.level && levelOf(model.level, outings);
  return {
    fitness: round(fitness.value, 2),
    fitnessInterval: fitness.interval.map((end) => round(end, 2)),
    level: level ? round(level.value) : null,
    levelInterval: level?.interval.map((end) => round(end)) ?? null,
  };
}

export function glanceAt(model: Model, outings: readonly Outing[]): Glance {
  const repertoire = repertoireOf(outings);
  const { forecast, network } = habitsFor(model, outings);
  return {
    games: outings.length,
    ...scalesOf(model, outings),
    forecast: likeliestUnplayed(
      adoptionLogits(forecast, network, repertoire),
      repertoire,
      FORECAST_LENGTH,
    ).map(nodeLabel),
  };
}
