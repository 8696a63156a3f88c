import { fitnessOf } from '../../model/fitness/fitness.js';
import { type Level, levelOf } from '../../model/level/level.js';
import type { Model } from '../../model/model.js';
import { type OpeningCounts, openingCountsOf, type PlayerGame } from '../../model/players/playerGame.js';
import { round } from '../../stats/describe.js';

/** A player's fitness and opening level, with their 95% intervals. */
export interface ScaleReadings {
  readonly fitness: number;
  readonly fitnessInterval: readonly number[];
  /** Null only if the model was built from games without ratings. */
  readonly level: number | null;
  readonly levelInterval: readonly number[] | null;
}

export function roundedScales(
  model: Model,
  openingCounts: OpeningCounts,
  level: Level | undefined,
): ScaleReadings {
  const fitness = fitnessOf(model.fitness, openingCounts);
  return {
    fitness: round(fitness.value, 2),
    fitnessInterval: fitness.interval.map((end) => round(end, 2)),
    level: level ? round(level.value) : null,
    levelInterval: level?.interval.map((end) => round(end)) ?? null,
  };
}

export function scalesOf(model: Model, playerGames: readonly PlayerGame[]): ScaleReadings {
  return roundedScales(model, openingCountsOf(playerGames), model.level && levelOf(model.level, playerGames));
}
