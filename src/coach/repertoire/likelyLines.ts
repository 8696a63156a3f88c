import { type Line, nextPly, repeatsPosition } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import type { MoveChance } from '../player/chances.js';

/** A line, and the chance that a game follows it. */
export interface LikelyLine {
  readonly line: Line;
  readonly chance: number;
}

/**
 * Every line of at least that chance, the likeliest first, and none through a position twice. `movesAfter` is
 * asked only once a line has been taken, so a caller who stops early pays for no more.
 */
export function* likelyLines(
  movesAfter: (line: Line) => readonly MoveChance[],
  leastChance: number,
): Generator<LikelyLine> {
  /** The likeliest is last. */
  const waiting: LikelyLine[] = [{ line: [], chance: 1 }];
  const placeOf = (chance: number): number => {
    let [low, high] = [0, waiting.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (waiting[middle].chance < chance) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    yield next;
    const { line } = next;
    for (const each of movesAfter(line)) {
      const chance = next.chance * each.chance;
      if (chance < leastChance) continue;
      const ply = nextPly(line, each.move);
      if (!repeatsPosition(line, ply)) waiting.splice(placeOf(chance), 0, { line: [...line, ply], chance });
    }
  }
}

/** As likely as one another, and together as likely as `total`. */
export function evenChances(moves: readonly { readonly move: Move }[], total: number = 1): MoveChance[] {
  return moves.map(({ move }) => ({ move, chance: total / moves.length }));
}
