import { z } from 'zod';
import { range } from '../../stats/group.js';
import { byMoveNumber, byMoveSchema } from './pace.js';
import { type ByMove, isBlunder, LAST_TIMED_MOVE } from './playerClock.js';

export const errorsSchema = z.object({
  games: z.int().nonnegative(),
  moves: byMoveSchema,
  /** The mean ΔS, in pawns. */
  scoreChange: byMoveSchema,
  blunders: byMoveSchema,
  /** The games whose first blunder came at each move. */
  firstBlunders: byMoveSchema,
});

export type Errors = z.infer<typeof errorsSchema>;

// Where each series starts. Saved tallies hold them, so the layout is fixed.
const [MOVES, CENTIPAWNS, BLUNDERS, FIRST_BLUNDERS, GAMES] = range(5).map(
  (series) => series * (LAST_TIMED_MOVE + 1),
);

export class ErrorTally {
  readonly sums: Float64Array = new Float64Array(GAMES + 1);

  add(scoreChanges: ByMove): void {
    const { sums } = this;
    sums[GAMES]++;
    const changes = scoreChanges.slice(0, LAST_TIMED_MOVE + 1);
    for (const [move, change] of changes.entries()) {
      if (change === null) continue;
      sums[MOVES + move]++;
      sums[CENTIPAWNS + move] += Math.round(100 * change);
      if (isBlunder(change)) sums[BLUNDERS + move]++;
    }
    if (changes.some(isBlunder)) sums[FIRST_BLUNDERS + changes.findIndex(isBlunder)]++;
  }

  errors(): Errors {
    const { sums } = this;
    const series = (start: number): number[] => byMoveNumber((move) => sums[start + move], 0);
    return {
      games: sums[GAMES],
      moves: series(MOVES),
      scoreChange: byMoveNumber((move) => sums[CENTIPAWNS + move] / sums[MOVES + move] / 100, 3),
      blunders: series(BLUNDERS),
      firstBlunders: series(FIRST_BLUNDERS),
    };
  }
}

/** Blunders so far by each move, for a game that lasts that long: the paper's Fig. 4D. */
export function cumulativeBlunders({ moves, blunders }: Errors): number[] {
  let total = 0;
  return moves.map((count, move) => {
    total += blunders[move] / (count || 1);
    return total;
  });
}
