import { fitnessOf } from '../model/fitness/fitness.js';
import type { Model } from '../model/model.js';
import { repertoireOf } from '../model/outing.js';
import { rankBy } from '../stats/group.js';
import type { Sample } from './sample.js';

export const MIN_BOARD_GAMES = 20;

export interface BoardEntry {
  readonly name: string;
  readonly fitness: number;
  /** Half the 95% interval. */
  readonly margin: number;
  readonly games: number;
}

export interface BoardRow extends BoardEntry {
  readonly rank: number;
}

export interface Leaderboard {
  readonly rows: readonly BoardRow[];
  /** Members with too few games to be ranked. */
  readonly unranked: number;
}

/** Nothing for a member with too few games. */
export function boardEntryOf(model: Model, { name, played }: Sample): BoardEntry | undefined {
  if (played.length < MIN_BOARD_GAMES) return undefined;
  const { value, interval } = fitnessOf(model.fitness, repertoireOf(played));
  return { name, fitness: value, margin: interval[1] - value, games: played.length };
}

export function leaderboardOf(members: readonly (BoardEntry | undefined)[]): Leaderboard {
  const entries = members.filter((entry) => entry !== undefined);
  return {
    rows: rankBy(entries, ({ fitness }) => fitness).map((entry, i) => ({ rank: i + 1, ...entry })),
    unranked: members.length - entries.length,
  };
}
