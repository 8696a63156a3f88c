import { z } from 'zod';
import { byMoveNumber, byMoveSchema } from './pace.js';
import { type ByMove, isBlunder, LAST_TIMED_MOVE } from './side.js';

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

export class ErrorTally {
  private games: number = 0;
  private readonly moves: Float64Array = new Float64Array(LAST_TIMED_MOVE + 1);
  private readonly change: Float64Array = new Float64Array(LAST_TIMED_MOVE + 1);
  private readonly blunders: Float64Array = new Float64Array(LAST_TIMED_MOVE + 1);
  private readonly firstBlunders: Float64Array = new Float64Array(LAST_TIMED_MOVE + 1);

  add(scoreChanges: ByMove): void {
    this.games++;
    const changes = scoreChanges.slice(0, LAST_TIMED_MOVE + 1);
    for (const [move, change] of changes.entries()) {
      if (change === null) continue;
      this.moves[move]++;
      this.change[move] += change;
      if (isBlunder(change)) this.blunders[move]++;
    }
    if (changes.some(isBlunder)) this.firstBlunders[changes.findIndex(isBlunder)]++;
  }

  errors(): Errors {
    return {
      games: this.games,
      moves: [...this.moves],
      scoreChange: byMoveNumber((move) => this.change[move] / this.moves[move], 3),
      blunders: [...this.blunders],
      firstBlunders: [...this.firstBlunders],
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
