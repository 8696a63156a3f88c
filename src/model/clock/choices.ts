import { z } from 'zod';
import type { ByColour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { type Move, origin, promotionOf, target } from '../../chess/move.js';
import { KING, PAWN, ROOK, roleOf } from '../../chess/piece.js';
import { midway, type Square } from '../../chess/square.js';
import { couldAttack } from '../../chess/squareSets.js';
import { sum } from '../../stats/describe.js';
import { range } from '../../stats/group.js';
import { byMoveNumber, byMoveSchema } from './pace.js';
import { LAST_TIMED_MOVE } from './playerClock.js';

export const MOVERS = ['pawn', 'knight', 'bishop', 'rook', 'queen', 'king', 'castling'] as const;

export const choicesSchema = z.object({
  /** In bits, of the paper's move types: a piece with its two squares, seen from its own side. */
  entropy: byMoveSchema,
  /** For each of `MOVERS`, its share of the moves. */
  movers: z.array(byMoveSchema).length(MOVERS.length),
});

type MoveChoices = z.infer<typeof choicesSchema>;

const CASTLING = MOVERS.length - 1;

function isPossible(mover: number, from: Square, to: Square): boolean {
  if (mover === CASTLING) return from === 4 && Math.abs(to - from) === 2;
  const isPush = mover + 1 === PAWN && (to - from === 8 || (to - from === 16 && from < 16));
  return isPush || couldAttack(mover + 1, from, to);
}

/** The 3,800 or so move types, numbered by `mover << 12 | to << 6 | from`. Saved tallies count by these numbers. */
const CODES = range(MOVERS.length << 12).filter((code) =>
  isPossible(code >> 12, origin(code as Move), target(code as Move)),
);
const NUMBERS = new Int16Array(MOVERS.length << 12);
for (const [number, code] of CODES.entries()) NUMBERS[code] = number;

const START = boardAfter().squares.map(roleOf);
const roles = new Uint8Array(64);

/** Each side's move types, from its first move. Only the roles are followed, which takes a fifth of a board's time. */
export function moveTypesOf(moves: readonly Move[]): ByColour<number[]> {
  const types: ByColour<number[]> = { white: [], black: [] };
  roles.set(START);
  for (let ply = 0; ply < Math.min(moves.length, 2 * LAST_TIMED_MOVE); ply++) {
    const move = moves[ply];
    const from = origin(move);
    const to = target(move);
    const mover = roles[from] === KING && Math.abs(from - to) === 2 ? CASTLING : roles[from] - 1;
    const mirror = ply % 2 === 0 ? 0 : 56 | (56 << 6);
    (ply % 2 === 0 ? types.white : types.black).push(NUMBERS[(mover << 12) | ((move & 0xfff) ^ mirror)]);
    roles[to] = promotionOf(move) || roles[from];
    if (mover === CASTLING) roles[midway(from, to)] = ROOK;
  }
  return types;
}

export class ChoiceTally {
  readonly sums: Uint32Array = new Uint32Array((LAST_TIMED_MOVE + 1) * CODES.length);

  add(types: readonly number[]): void {
    for (let i = 0; i < types.length; i++) this.sums[(i + 1) * CODES.length + types[i]]++;
  }

  choices(): MoveChoices {
    const countsAt = (move: number): Uint32Array =>
      this.sums.subarray(move * CODES.length, (move + 1) * CODES.length);
    const totals = byMoveNumber((move) => sum(countsAt(move)), 0);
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
      movers: MOVERS.map((_, mover) => {
        const first = CODES.findIndex((code) => code >> 12 === mover);
        const last = CODES.findLastIndex((code) => code >> 12 === mover);
        return byMoveNumber((move) => sum(countsAt(move).subarray(first, last + 1)) / totals[move], 3);
      }),
    };
  }
}
