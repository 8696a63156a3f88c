/** So many independent trials with one chance of success. */
interface Trials {
  readonly count: number;
  readonly chance: number;
}

/** The probabilities of `offset`, `offset + 1` and so on; the rest are negligible. */
interface Distribution {
  readonly offset: number;
  readonly masses: number[];
}

const NEGLIGIBLE = 1e-12;

function binomial({ count, chance }: Trials): Distribution {
  if (chance >= 1) return { offset: count, masses: [1] };
  // Working outwards from the mode cannot underflow.
  const odds = chance / (1 - chance);
  const mode = Math.min(count, Math.floor((count + 1) * chance));
  const masses = [1];
  let offset = mode;
  for (let mass = 1; offset > 0 && mass > NEGLIGIBLE; offset--) {
    mass *= offset / ((count - offset + 1) * odds);
    masses.push(mass);
  }
  masses.reverse();
  for (let k = mode, mass = 1; k < count && mass > NEGLIGIBLE; k++) {
    mass *= ((count - k) * odds) / (k + 1);
    masses.push(mass);
  }
  const total = masses.reduce((a, b) => a + b);
  return { offset, masses: masses.map((mass) => mass / total) };
}

/** The exact chance of `successes` or more. */
export function upperTail(groups: readonly Trials[], successes: number): number {
  // Only outcomes below `successes` are followed, and only between `low` and `high`.
  const below = new Float64Array(successes);
  below[0] = 1;
  let low = 0;
  let high = 0;
  for (const group of groups) {
    const { offset, masses } = binomial(group);
    const top = Math.min(successes - 1, high + offset + masses.length - 1);
    for (let total = top; total >= low; total--) {
      let mass = 0;
      const last = Math.min(masses.length - 1, total - offset - low);
      for (let i = Math.max(0, total - offset - high); i <= last; i++)
        mass += masses[i] * below[total - offset - i];
      below[total] = mass;
    }
    high = top;
    while (high > low && below[high] < NEGLIGIBLE) below[high--] = 0;
    while (low < high && below[low] < NEGLIGIBLE) below[low++] = 0;
  }
  return Math.max(0, 1 - below.reduce((a, b) => a + b, 0));
}
