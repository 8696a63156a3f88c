import { quantile, round } from './describe.js';
import { range } from './group.js';
import { seededRandom } from './random.js';

export interface Estimate {
  readonly value: number;
  /** The 95% percentile interval. */
  readonly low: number;
  readonly high: number;
}

const RESAMPLES = 400;

/** Resamples whole units, such as players. Nothing if the statistic is undefined on them. */
export function bootstrap<T>(
  units: readonly T[],
  statistic: (sample: readonly T[]) => number,
): Estimate | undefined {
  const value = statistic(units);
  const random = seededRandom(units.length);
  const draws = range(RESAMPLES)
    .map(() => statistic(units.map(() => units[Math.floor(random() * units.length)])))
    .filter(Number.isFinite);
  if (!Number.isFinite(value) || draws.length === 0) return undefined;
  return {
    value: round(value, 4),
    low: round(quantile(draws, 0.025), 4),
    high: round(quantile(draws, 0.975), 4),
  };
}
