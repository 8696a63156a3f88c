import { fitnessOf } from '../model/fitness/fitness.js';
import type { Model } from '../model/model.js';
import { repertoireOf } from '../model/outing.js';
import { rankBy } from '../stats/group.js';
import type { Sample } from './sample.js';

export const MIN_BOARD_GAMES = 20;

export interface BoardRow {
  readonly rank: number;
  readonly name: string;
  readonly fitness: number;
  /** Half the 95% interval. */
  readonly margin: number;
  readonly games: number;
}

export interface Leaderboard {
  readonly rows: readonly BoardRow[];
  /** Members with too few games to be ranked. */
  readonly unranked: number;
}

export function leaderboardOf(model: Model, samples: readonly Sample[]): Leaderboard {
  const entries = samples
    .filter(({ played }) => played.length >= MIN_BOARD_GAMES)
    .map(({ name, played }) => {
      const { value, interval } = fitnessOf(model.fitness, repertoireOf(played));
      return { name, fitness: value, margin: interval[1] - value, games: played.length };
    });
  return {
    rows: rankBy(entries, ({ fitness }) => fitness).map((entry, i) => ({ rank: i + 1, ...entry })),
    unranked: samples.length - entries.length,
  };
}
