import { mean, sum } from '../../stats/describe.js';

/** A player's games in each opening, however openings are numbered. */
type Counts = ReadonlyMap<number, number>;

export interface FixedPoint {
  /** By player. */
  readonly fitness: Float64Array;
  /** By opening; NaN for one that nobody plays. */
  readonly complexity: Float64Array;
  readonly iterations: number;
}

/** The paper's row-normalised matrix N, one entry per cell that is not zero. */
interface Shares {
  readonly players: Int32Array;
  readonly openings: Int32Array;
  readonly values: Float64Array;
}

const DELTA = 1e-3;
const TOLERANCE = 1e-4;
const MAX_ITERATIONS = 3000;

function sharesOf(rows: readonly Counts[]): Shares {
  const cells = sum(rows.map(({ size }) => size));
  const shares = {
    players: new Int32Array(cells),
    openings: new Int32Array(cells),
    values: new Float64Array(cells),
  };
  let cell = 0;
  for (const [player, counts] of rows.entries()) {
    const games = sum(counts.values());
    for (const [opening, count] of counts) {
      shares.players[cell] = player;
      shares.openings[cell] = opening;
      shares.values[cell++] = count / games;
    }
  }
  return shares;
}

/** Sums N / divisor into one layer, from the other. */
function sumOver(
  values: Float64Array,
  into: Int32Array,
  length: number,
  from: Int32Array,
  divisors: Float64Array,
): Float64Array {
  const sums = new Float64Array(length);
  for (let cell = 0; cell < values.length; cell++) sums[into[cell]] += values[cell] / divisors[from[cell]];
  return sums;
}

function iterate(
  rows: readonly Counts[],
  openingCount: number,
  simplicityOf: (sum: number) => number,
  fitnessOf: (sums: Float64Array) => Float64Array,
): FixedPoint {
  const { players, openings, values } = sharesOf(rows);
  let fitness: Float64Array = new Float64Array(rows.length).fill(1);
  let load: Float64Array = new Float64Array(openingCount);
  let iterations = 0;
  for (let moving = true; moving && iterations < MAX_ITERATIONS; iterations++) {
    load = sumOver(values, openings, openingCount, players, fitness);
    const next = fitnessOf(sumOver(values, players, rows.length, openings, load.map(simplicityOf)));
    moving = next.some((value, player) => Math.abs(value - fitness[player]) > TOLERANCE * value);
    fitness = next;
  }
  return { fitness, complexity: load.map((value) => (value > 0 ? 1 / value : Number.NaN)), iterations };
}

/** F = δ² + Σ N / P and P = 1 + Σ N / F, with complexity Q = 1 / (P − 1). It always converges. */
export function nonHomogeneousMap(rows: readonly Counts[], openingCount: number): FixedPoint {
  return iterate(
    rows,
    openingCount,
    (load) => 1 + load,
    (sums) => sums.map((value) => DELTA ** 2 + value),
  );
}

/**
 * Eq. 4: Q = 1 / Σ (N / F) and F = Σ N Q, each divided by its mean. Many values drift towards zero
 * for ever, so it stops after a fixed number of steps and only its ranking means anything.
 */
export function originalMap(rows: readonly Counts[], openingCount: number): FixedPoint {
  const normalise = (values: Float64Array): Float64Array => {
    const centre = mean(values.filter(Number.isFinite));
    return values.map((value) => value / centre);
  };
  const point = iterate(rows, openingCount, (load) => load, normalise);
  return { ...point, complexity: normalise(point.complexity) };
}
