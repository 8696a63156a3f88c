import { mean, type Numbers, round, variance } from './describe.js';
import { Z_95 } from './normal.js';

export interface WithMargin {
  readonly value: number;
  /** Half of the 95% interval. */
  readonly margin: number;
}

function squaredError(values: Numbers): number {
  return variance(values) / values.length;
}

export function meanWithMargin(values: Numbers, decimals: number): WithMargin {
  return {
    value: round(mean(values), decimals),
    margin: round(Z_95 * Math.sqrt(squaredError(values)), decimals),
  };
}

/** The first mean less the second, of independent samples. */
export function differenceWithMargin(first: Numbers, second: Numbers, decimals: number): WithMargin {
  return {
    value: round(mean(first) - mean(second), decimals),
    margin: round(Z_95 * Math.sqrt(squaredError(first) + squaredError(second)), decimals),
  };
}
