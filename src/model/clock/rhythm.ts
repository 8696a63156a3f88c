import { z } from 'zod';
import { byMoveNumber, byMoveSchema } from './pace.js';
import { FIRST_TIMED_MOVE, LAST_TIMED_MOVE, type Side } from './side.js';

/** How many moves later the second of two own moves comes. */
export const LAGS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 20, 30];

export const rhythmSchema = z.object({
  /** For each of `LAGS`: the correlation of a move's time with that of the later one. */
  own: z.array(byMoveSchema).length(LAGS.length),
  /** With the opponent's move of the same number. */
  opponent: byMoveSchema,
});

export type Rhythm = z.infer<typeof rhythmSchema>;

/** Count, x, y, x², y² and xy. */
const SUMS = 6;
const SERIES = LAGS.length + 1;
const MIN_PAIRS = 100;

export class RhythmTally {
  private readonly sums: Float64Array = new Float64Array((LAST_TIMED_MOVE + 1) * SERIES * SUMS);

  add({ seconds }: Side, opponent: Side): void {
    const { sums } = this;
    for (let move = FIRST_TIMED_MOVE; move < Math.min(seconds.length, LAST_TIMED_MOVE + 1); move++) {
      const x = seconds[move];
      for (let series = 0; series < SERIES && x !== null; series++) {
        const others = series < LAGS.length ? seconds : opponent.seconds;
        const other = series < LAGS.length ? move + LAGS[series] : move;
        const y = other < others.length ? others[other] : null;
        if (y === null) continue;
        const at = (move * SERIES + series) * SUMS;
        sums[at]++;
        sums[at + 1] += x;
        sums[at + 2] += y;
        sums[at + 3] += x * x;
        sums[at + 4] += y * y;
        sums[at + 5] += x * y;
      }
    }
  }

  rhythm(): Rhythm {
    const correlations = (series: number): number[] =>
      byMoveNumber((move) => {
        const [n, x, y, xx, yy, xy] = this.sums.subarray((move * SERIES + series) * SUMS);
        return n < MIN_PAIRS ? 0 : (n * xy - x * y) / Math.sqrt((n * xx - x * x) * (n * yy - y * y));
      }, 3);
    return { own: LAGS.map((_, series) => correlations(series)), opponent: correlations(LAGS.length) };
  }
}

/** The paper's kernel: for how many moves in a row, up to eight, a move's time stays this correlated with later ones. */
export function kernelWidth({ own }: Rhythm, move: number, threshold: number): number {
  return LAGS.findIndex((lag, i) => lag !== i + 1 || own[i][move] < threshold);
}
