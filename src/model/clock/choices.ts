import { z } from 'zod';
import type { ByColour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { type Move, origin, target } from '../../chess/move.js';
import { KING, roleOf } from '../../chess/piece.js';
import { sum } from '../../stats/describe.js';
import { byMoveNumber, byMoveSchema } from './pace.js';
import { LAST_TIMED_MOVE } from './side.js';

export const MOVERS = ['pawn', 'knight', 'bishop', 'rook', 'queen', 'king', 'castling'] as const;

export const choicesSchema = z.object({
  /** In bits, of the paper's move types: a piece with its two squares, seen from its own side. */
  entropy: byMoveSchema,
  /** For each of `MOVERS`, its share of the moves. */
  movers: z.array(byMoveSchema).length(MOVERS.length),
});

export type MoveChoices = z.infer<typeof choicesSchema>;

/** Chess has about 3,800 move types; they are numbered as they turn up. */
const MAX_TYPES = 4096;
const numbers = new Int16Array(MOVERS.length << 12).fill(-1);
const moverOfType: number[] = [];

/** Each side's move types, from its first move. */
export function moveTypesOf(moves: readonly Move[]): ByColour<number[]> {
  const types: ByColour<number[]> = { white: [], black: [] };
  const board = boardAfter();
  for (let ply = 0; ply < Math.min(moves.length, 2 * LAST_TIMED_MOVE); ply++) {
    const move = moves[ply];
    const role = roleOf(board.squares[origin(move)]);
    const mover = role === KING && Math.abs(origin(move) - target(move)) === 2 ? MOVERS.length - 1 : role - 1;
    const mirror = ply % 2 === 0 ? 0 : 56 | (56 << 6);
    const code = (mover << 12) | ((move & 0xfff) ^ mirror);
    if (numbers[code] < 0) numbers[code] = moverOfType.push(mover) - 1;
    (ply % 2 === 0 ? types.white : types.black).push(numbers[code]);
    board.play(move);
  }
  return types;
}

export class ChoiceTally {
  private readonly counts: Uint32Array = new Uint32Array((LAST_TIMED_MOVE + 1) * MAX_TYPES);

  add(types: readonly number[]): void {
    for (let i = 0; i < types.length; i++) this.counts[(i + 1) * MAX_TYPES + types[i]]++;
  }

  choices(): MoveChoices {
    const countsAt = (move: number): Uint32Array =>
      this.counts.subarray(move * MAX_TYPES, move * MAX_TYPES + moverOfType.length);
    return {
      entropy: byMoveNumber((move) => {
        const counts = countsAt(move)
          .filter((count) => count > 0)
          .sort();
        const all = sum(counts);
        // Miller and Madow's term, since a sample understates entropy.
        return (
          -sum(Array.from(counts, (count) => (count / all) * Math.log2(count / all))) +
          Math.max(0, counts.length - 1) / (2 * all * Math.LN2)
        );
      }, 2),
      movers: MOVERS.map((_, mover) =>
        byMoveNumber(
          (move) =>
            sum(countsAt(move).filter((_, type) => moverOfType[type] === mover)) / sum(countsAt(move)),
          3,
        ),
      ),
    };
  }
}
