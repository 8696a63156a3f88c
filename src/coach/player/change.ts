import { levelTenths } from '../../model/level/level.js';
import type { Model } from '../../model/model.js';
import { differenceWithMargin } from '../../stats/margin.js';
import type { Sample, SampledGame } from './sample.js';
import { MONTH_DAYS } from './window.js';

export interface Shift {
  readonly by: number;
  /** A shift within this is no more than chance (95%). */
  readonly margin: number;
}

/** The latest 30 days' games against those before them. */
export interface Change {
  readonly recentGames: number;
  readonly earlierGames: number;
  readonly fitness: Shift;
  readonly level: Shift | undefined;
}

export const MIN_PERIOD_GAMES = 10;

export function lastMonthOf({ games }: Sample): SampledGame[] {
  const lastDay = games[0].day ?? 0;
  return games.filter(({ day }) => day !== undefined && day > lastDay - MONTH_DAYS);
}

export function shiftOf(now: readonly number[], before: readonly number[], decimals: number): Shift {
  const { value, margin } = differenceWithMargin(now, before, decimals);
  return { by: value, margin };
}

export function changeOf({ fitness, level }: Model, sample: Sample): Change | undefined {
  const { earlier } = sample;
  const recent = lastMonthOf(sample);
  if (recent.length < MIN_PERIOD_GAMES || earlier.length < MIN_PERIOD_GAMES) return undefined;
  // Unshrunk values: shrinking two samples of different sizes would make a change out of nothing.
  const shift = (measure: (each: SampledGame) => number): Shift =>
    shiftOf(recent.map(measure), earlier.map(measure), 1);
  return {
    recentGames: recent.length,
    earlierGames: earlier.length,
    fitness: shift(({ node }) => (10 * fitness.credit[node]) / fitness.everyone.between),
    level: level && shift((each) => (level.slope * levelTenths(level.weights, each)) / 10),
  };
}
