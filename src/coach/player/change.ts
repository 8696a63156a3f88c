import { levelTenths } from '../../model/level/level.js';
import type { Model } from '../../model/model.js';
import { mean, round, variance } from '../../stats/describe.js';
import { Z_95 } from '../../stats/normal.js';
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

const MIN_PERIOD_GAMES = 10;

export function changeOf({ fitness, level }: Model, { played, earlier }: Sample): Change | undefined {
  const lastDay = played[0].day ?? 0;
  const recent = played.filter(({ day }) => day !== undefined && day > lastDay - MONTH_DAYS);
  if (recent.length < MIN_PERIOD_GAMES || earlier.length < MIN_PERIOD_GAMES) return undefined;
  // Unshrunk values: shrinking two samples of different sizes would make a change out of nothing.
  const shift = (measure: (each: SampledGame) => number): Shift => {
    const now = recent.map(measure);
    const before = earlier.map(measure);
    const error = Math.sqrt(variance(now) / now.length + variance(before) / before.length);
    return { by: round(mean(now) - mean(before), 1), margin: round(Z_95 * error, 1) };
  };
  return {
    recentGames: recent.length,
    earlierGames: earlier.length,
    fitness: shift(({ node }) => (10 * fitness.credit[node]) / fitness.everyone.between),
    level: level && shift((each) => (level.slope * levelTenths(level.weights, each)) / 10),
  };
}
