import { z } from 'zod';
import { byMoveNumber, byMoveSchema } from './pace.js';
import { centiseconds, FIRST_TIMED_MOVE, LAST_TIMED_MOVE, type PlayerClock } from './playerClock.js';

/** How many moves later the second of two own moves comes. */
export const LAGS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 20, 30];

export const rhythmSchema = z.object({
  /** For each of `LAGS`: the correlation of a move's time with that of the later one. */
  own: z.array(byMoveSchema).length(LAGS.length),
  /** With the opponent's move of the same number. */
  opponent: byMoveSchema,
});

type Rhythm = z.infer<typeof rhythmSchema>;

/** Count, x, y, x², y² and xy. */
const SUMS = 6;
const SERIES = LAGS.length + 1;
const MIN_PAIRS = 100;

const REACH = LAST_TIMED_MOVE + Math.max(...LAGS) + 1;
const UNKNOWN = -1;
/** Own times by move, and then the opponent's. */
const times = new Int32Array(2 * REACH);
/** From a move's place in `times` to that of each series' partner. */
const OFFSETS = Int32Array.of(...LAGS, REACH);

function copyTimes({ seconds }: PlayerClock, at: number): void {
  for (let move = 0; move < Math.min(seconds.length, REACH); move++)
    times[at + move] = centiseconds(seconds[move] ?? UNKNOWN);
}

export class RhythmTally {
  readonly sums: Float64Array = new Float64Array((LAST_TIMED_MOVE + 1) * SERIES * SUMS);

  add(own: PlayerClock, opponent: PlayerClock): void {
    const { sums } = this;
    times.fill(UNKNOWN);
    copyTimes(own, 0);
    copyTimes(opponent, REACH);
    for (let move = FIRST_TIMED_MOVE; move <= LAST_TIMED_MOVE; move++) {
      const x = times[move];
      for (let series = 0; series < SERIES && x >= 0; series++) {
        const y = times[move + OFFSETS[series]];
        if (y < 0) continue;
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
