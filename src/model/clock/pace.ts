import { z } from 'zod';
import { round, sum } from '../../stats/describe.js';
import { range } from '../../stats/group.js';
import { binnedQuantile, binOf } from '../../stats/histogram.js';
import { centiseconds, FIRST_TIMED_MOVE, LAST_TIMED_MOVE, PHASES, type PlayerClock } from './playerClock.js';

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

// One move number's sums, in centiseconds. Saved tallies hold them, so the layout is fixed.
const [COUNT, SPENT, SPENT_SQUARES, LEFT, SPENT_BINS] = range(5);
const LEFT_BINS = SPENT_BINS + SECONDS_EDGES.length - 1;
const STRIDE = LEFT_BINS + LEFT_EDGES.length - 1;
/** No move has the number 0, so its count is that of the games. */
const GAMES = COUNT;

/** How a group, or one player, spends one time control. */
export class PaceTally {
  readonly sums: Float64Array = new Float64Array((LAST_TIMED_MOVE + 1) * STRIDE);

  /** The clock is binned as a share of `scaleSeconds`. */
  constructor(private readonly scaleSeconds: number) {}

  get games(): number {
    return this.sums[GAMES];
  }

  add({ seconds, left }: PlayerClock): void {
    const { sums } = this;
    sums[GAMES]++;
    for (let move = FIRST_TIMED_MOVE; move < Math.min(seconds.length, LAST_TIMED_MOVE + 1); move++) {
      const spent = seconds[move];
      const remaining = left[move];
      if (spent === null || remaining === null) continue;
      const at = move * STRIDE;
      sums[at + COUNT]++;
      sums[at + SPENT] += centiseconds(spent);
      sums[at + SPENT_SQUARES] += centiseconds(spent) * centiseconds(spent);
      sums[at + LEFT] += centiseconds(remaining);
      sums[at + SPENT_BINS + binOf(SECONDS_EDGES, spent)]++;
      sums[
        at +
          LEFT_BINS +
          Math.min(LEFT_EDGES.length - 2, Math.floor(remaining / this.scaleSeconds / LEFT_EDGES[1]))
      ]++;
    }
  }

  profile(): PaceProfile {
    const byMove = (value: (sums: Float64Array) => number, decimals: number): number[] =>
      byMoveNumber(
        (move) =>
          move < FIRST_TIMED_MOVE ? 0 : value(this.sums.subarray(move * STRIDE, (move + 1) * STRIDE)),
        decimals,
      );
    const spent = (share: number): number[] =>
      byMove((sums) => binnedQuantile(SECONDS_EDGES, sums.subarray(SPENT_BINS, LEFT_BINS), share), 2);
    const left = (share: number): number[] =>
      byMove((sums) => this.scaleSeconds * binnedQuantile(LEFT_EDGES, sums.subarray(LEFT_BINS), share), 1);
    return {
      games: this.games,
      moves: byMove((sums) => sums[COUNT], 0),
      seconds: {
        mean: byMove((sums) => sums[SPENT] / sums[COUNT] / 100, 2),
        lower: spent(0.25),
        upper: spent(0.75),
        median: spent(0.5),
        deviation: byMove(
          (sums) => Math.sqrt(sums[SPENT_SQUARES] / sums[COUNT] - (sums[SPENT] / sums[COUNT]) ** 2) / 100,
          2,
        ),
      },
      left: {
        mean: byMove((sums) => sums[LEFT] / sums[COUNT] / 100, 1),
        lower: left(0.25),
        upper: left(0.75),
      },
      phases: PHASES.map(({ firstMove, lastMove }) =>
        range(SECONDS_EDGES.length - 1).map((bin) =>
          sum(
            range(lastMove + 1 - firstMove).map(
              (i) => this.sums[(firstMove + i) * STRIDE + SPENT_BINS + bin],
            ),
          ),
        ),
      ),
    };
  }
}
