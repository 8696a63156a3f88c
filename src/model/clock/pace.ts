import { z } from 'zod';
import { round } from '../../stats/describe.js';
import { range } from '../../stats/group.js';
import { binnedQuantile, binOf } from '../../stats/histogram.js';
import { FIRST_TIMED_MOVE, LAST_TIMED_MOVE, PHASES, type Side } from './side.js';

/** Edges fall between whole seconds, where rounded times have none. They are part of the model's format. */
export const SECONDS_EDGES = [
  0, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 8.5, 10.5, 13.5, 17.5, 22.5, 29.5, 38.5, 50.5, 66.5, 88.5, 120.5,
  180.5, 300.5, 600.5,
];

const LEFT_EDGES = range(76).map((i) => i / 50);

/** Indexed by move number. Checked in one pass: there are hundreds of these. */
export const byMoveSchema = z.custom<number[]>(
  (row) => Array.isArray(row) && row.length === LAST_TIMED_MOVE + 1 && row.every(Number.isFinite),
);

const spreadSchema = z.object({ mean: byMoveSchema, lower: byMoveSchema, upper: byMoveSchema });

export const paceSchema = z.object({
  games: z.int().nonnegative(),
  /** How many moves were timed. */
  moves: byMoveSchema,
  /** `lower` and `upper` are quartiles. */
  seconds: spreadSchema.extend({ median: byMoveSchema, deviation: byMoveSchema }),
  /** Seconds on the clock after the move. */
  left: spreadSchema,
  /** For each phase, the moves in each bin of `SECONDS_EDGES`. */
  phases: z.array(z.array(z.number()).length(SECONDS_EDGES.length - 1)).length(PHASES.length),
});

export type PaceProfile = z.infer<typeof paceSchema>;

export function byMoveNumber(value: (move: number) => number, decimals: number): number[] {
  return range(LAST_TIMED_MOVE + 1).map((move) => round(value(move) || 0, decimals));
}

class Moments {
  count: number = 0;
  total: number = 0;
  squares: number = 0;
  readonly bins: Uint32Array;

  constructor(private readonly edges: readonly number[]) {
    this.bins = new Uint32Array(edges.length - 1);
  }

  add(value: number, bin: number): void {
    this.count++;
    this.total += value;
    this.squares += value * value;
    this.bins[bin]++;
  }

  get mean(): number {
    return this.total / this.count;
  }

  quantile(share: number): number {
    return binnedQuantile(this.edges, this.bins, share);
  }
}

/** How a group, or one player, spends one time control. */
export class PaceTally {
  games: number = 0;
  private readonly seconds: Moments[] = range(LAST_TIMED_MOVE + 1).map(() => new Moments(SECONDS_EDGES));
  private readonly left: Moments[] = range(LAST_TIMED_MOVE + 1).map(() => new Moments(LEFT_EDGES));

  /** The clock is tallied as a share of `scaleSeconds`. */
  constructor(private readonly scaleSeconds: number) {}

  add({ seconds, left }: Side): void {
    this.games++;
    for (let move = FIRST_TIMED_MOVE; move < Math.min(seconds.length, LAST_TIMED_MOVE + 1); move++) {
      const [spent, remaining] = [seconds[move], left[move]];
      if (spent === null || remaining === null) continue;
      const share = remaining / this.scaleSeconds;
      this.seconds[move].add(spent, binOf(SECONDS_EDGES, spent));
      this.left[move].add(share, Math.min(LEFT_EDGES.length - 2, Math.floor(share / LEFT_EDGES[1])));
    }
  }

  profile(): PaceProfile {
    const seconds = (value: (moments: Moments) => number): number[] =>
      byMoveNumber((move) => value(this.seconds[move]), 2);
    const left = (value: (moments: Moments) => number): number[] =>
      byMoveNumber((move) => this.scaleSeconds * value(this.left[move]), 1);
    return {
      games: this.games,
      moves: seconds(({ count }) => count),
      seconds: {
        mean: seconds(({ mean }) => mean),
        lower: seconds((moments) => moments.quantile(0.25)),
        upper: seconds((moments) => moments.quantile(0.75)),
        median: seconds((moments) => moments.quantile(0.5)),
        deviation: seconds(({ squares, count, mean }) => Math.sqrt(squares / count - mean ** 2)),
      },
      left: {
        mean: left(({ mean }) => mean),
        lower: left((moments) => moments.quantile(0.25)),
        upper: left((moments) => moments.quantile(0.75)),
      },
      phases: PHASES.map(({ firstMove, lastMove }) =>
        range(SECONDS_EDGES.length - 1).map((bin) =>
          this.seconds.slice(firstMove, lastMove + 1).reduce((all, { bins }) => all + bins[bin], 0),
        ),
      ),
    };
  }
}
