import { mean, sum } from '../../stats/describe.js';
import { dot, zeros } from '../../stats/linear.js';

/** A player's games in each opening, however openings are numbered. */
type Counts = ReadonlyMap<number, number>;

export interface FixedPoint {
  /** By player. */
  readonly fitness: Float64Array;
  /** By opening; NaN for one that nobody plays. */
  readonly complexity: Float64Array;
  readonly iterations: number;
}

/** The paper's row-normalised matrix N, by rows, without its zeros. Players with the same row share one. */
interface Shares {
  readonly rowOfPlayer: readonly number[];
  readonly players: Float64Array;
  readonly starts: Int32Array;
  readonly openings: Int32Array;
  readonly values: Float64Array;
}

const DELTA = 1e-3;
const TOLERANCE = 1e-4;
const MAX_ITERATIONS = 3000;

function sharesOf(all: readonly Counts[]): Shares {
  const rows = new Map<string, number>();
  const players: number[] = [];
  const starts = [0];
  const openings: number[] = [];
  const values: number[] = [];
  const rowOfPlayer = all.map((counts) => {
    const games = sum(counts.values());
    const cells = Array.from(counts, ([opening, count]) => [opening, count / games]).sort(
      ([a], [b]) => a - b,
    );
    const key = cells.join();
    const row = rows.get(key) ?? rows.size;
    if (row === rows.size) {
      rows.set(key, row);
      for (const [opening, share] of cells) values[openings.push(opening) - 1] = share;
      starts.push(openings.length);
    }
    players[row] = (players[row] ?? 0) + 1;
    return row;
  });
  return {
    rowOfPlayer,
    players: Float64Array.from(players),
    starts: Int32Array.from(starts),
    openings: Int32Array.from(openings),
    values: Float64Array.from(values),
  };
}

/** One step in one pass: F = floor + Σ N × weight into `fitness`, and then Σ N / F into `load`. */
function step(
  { players, starts, openings, values }: Shares,
  floor: number,
  weights: Float64Array,
  fitness: Float64Array,
  load: Float64Array,
): void {
  load.fill(0);
  for (let row = 0; row < players.length; row++) {
    const end = starts[row + 1];
    let total = floor;
    for (let cell = starts[row]; cell < end; cell++) total += values[cell] * weights[openings[cell]];
    fitness[row] = total;
    const pull = players[row] / total;
    for (let cell = starts[row]; cell < end; cell++) load[openings[cell]] += values[cell] * pull;
  }
}

function hasMoved(before: Float64Array, after: Float64Array): boolean {
  for (let row = 0; row < after.length; row++)
    if (Math.abs(after[row] - before[row]) > TOLERANCE * after[row]) return true;
  return false;
}

function scale(values: Float64Array, factor: number): void {
  for (let i = 0; i < values.length; i++) values[i] *= factor;
}

function iterate(rows: readonly Counts[], openingCount: number, isHomogeneous: boolean): FixedPoint {
  const shares = sharesOf(rows);
  let [fitness, previous] = zeros(2, shares.players.length);
  const [load, weights] = zeros(2, openingCount);
  // Every fitness starts at 1.
  step(shares, 1, weights, fitness, load);
  let iterations = 0;
  do {
    for (let opening = 0; opening < openingCount; opening++)
      weights[opening] = 1 / (load[opening] + (isHomogeneous ? 0 : 1));
    [fitness, previous] = [previous, fitness];
    step(shares, isHomogeneous ? 0 : DELTA ** 2, weights, fitness, load);
    if (!isHomogeneous) continue;
    const centre = dot(fitness, shares.players) / rows.length;
    scale(fitness, 1 / centre);
    scale(load, centre);
  } while (++iterations < MAX_ITERATIONS && hasMoved(previous, fitness));
  return {
    fitness: Float64Array.from(shares.rowOfPlayer, (row) => fitness[row]),
    complexity: load.map((value) => (value > 0 ? 1 / value : Number.NaN)),
    iterations,
  };
}

/** F = δ² + Σ N / P and P = 1 + Σ N / F, with complexity Q = 1 / (P − 1). It always converges. */
export function nonHomogeneousMap(rows: readonly Counts[], openingCount: number): FixedPoint {
  return iterate(rows, openingCount, false);
}

/**
 * Eq. 4: Q = 1 / Σ (N / F) and F = Σ N Q, each divided by its mean. Many values drift towards zero
 * for ever, so it stops after a fixed number of steps and only its ranking means anything.
 */
export function originalMap(rows: readonly Counts[], openingCount: number): FixedPoint {
  const point = iterate(rows, openingCount, true);
  scale(point.complexity, 1 / mean(point.complexity.filter(Number.isFinite)));
  return point;
}
