import { sum } from './describe.js';

/** Bin i holds the values from `edges[i]` up to `edges[i + 1]`; the last also takes all above. */
export function binOf(edges: readonly number[], value: number): number {
  let bin = 0;
  while (bin < edges.length - 2 && value >= edges[bin + 1]) bin++;
  return bin;
}

/** Values count as spread evenly within their bin, which undoes rounding to whole seconds. */
export function binnedQuantile(
  edges: readonly number[],
  counts: ArrayLike<number> & Iterable<number>,
  share: number,
): number {
  let rest = share * sum(counts);
  for (let bin = 0; bin < counts.length; bin++) {
    if (counts[bin] > 0 && rest <= counts[bin])
      return edges[bin] + ((edges[bin + 1] - edges[bin]) * rest) / counts[bin];
    rest -= counts[bin];
  }
  return 0;
}
