import { mean, type Numbers, sum } from './describe.js';
import { countEach, range } from './group.js';

/** NaN if either side never varies. */
export function pearson(xs: Numbers, ys: Numbers): number {
  const meanX = mean(xs);
  const meanY = mean(ys);
  let xy = 0;
  let xx = 0;
  let yy = 0;
  for (let i = 0; i < xs.length; i++) {
    xy += (xs[i] - meanX) * (ys[i] - meanY);
    xx += (xs[i] - meanX) ** 2;
    yy += (ys[i] - meanY) ** 2;
  }
  return xy / Math.sqrt(xx * yy);
}

/** Ties share their mean rank. */
function ranks(values: Numbers): Float64Array {
  const order = range(values.length).sort((a, b) => values[a] - values[b]);
  const result = new Float64Array(values.length);
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (to < order.length && values[order[to]] === values[order[from]]) to++;
    for (let i = from; i < to; i++) result[order[i]] = (from + to - 1) / 2;
  }
  return result;
}

export function spearman(xs: Numbers, ys: Numbers): number {
  return pearson(ranks(xs), ranks(ys));
}

/** How well two labellings of the same items agree: 1 if they group them alike, 0 by chance. */
export function adjustedRand(a: readonly number[], b: readonly number[]): number {
  const pairs = (count: number): number => (count * (count - 1)) / 2;
  const together = (labels: readonly unknown[]): number => sum(Array.from(countEach(labels).values(), pairs));
  const inA = together(a);
  const inB = together(b);
  const byChance = (inA * inB) / pairs(a.length);
  const most = (inA + inB) / 2;
  return most === byChance
    ? 1
    : (together(a.map((label, i) => `${label} ${b[i]}`)) - byChance) / (most - byChance);
}
