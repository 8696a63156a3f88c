import { fitnessOf } from '../model/fitness/fitness.js';
import { type Level, levelOf } from '../model/level/level.js';
import type { Model } from '../model/model.js';
import { type Outing, type Repertoire, repertoireOf } from '../model/outing.js';
import { round } from '../stats/describe.js';

/** A player's fitness and opening level, with their 95% intervals. */
export interface ScaleReadings {
  readonly fitness: number;
  readonly fitnessInterval: readonly number[];
  /** Null only if the model was built from games without ratings. */
  readonly level: number | null;
  readonly levelInterval: readonly number[] | null;
}

export function roundedScales(model: Model, repertoire: Repertoire, level: Level | undefined): ScaleReadings {
  const fitness = fitnessOf(model.fitness, repertoire);
  return {
    fitness: round(fitness.value, 2),
    fitnessInterval: fitness.interval.map((end) => round(end, 2)),
    level: level ? round(level.value) : null,
    levelInterval: level?.interval.map((end) => round(end)) ?? null,
  };
}

export function scalesOf(model: Model, outings: readonly Outing[]): ScaleReadings {
  return roundedScales(model, repertoireOf(outings), model.level && levelOf(model.level, outings));
}
