import { Board } from '../../chess/board.js';
import { COLOURS } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { capturedRole, movedRole, pawnValue } from '../../chess/material.js';
import { type Move, origin, target } from '../../chess/move.js';
import { type ColourBit, KING, type Role } from '../../chess/piece.js';
import { midway, NO_SQUARE, type Square } from '../../chess/square.js';
import { filterTable, type GameTable, playerGameAt } from '../corpus/table.js';
import { type PlannedMove, seenBy } from './plans.js';

export const STRONG_RATING = 2000;

/** A move by its role, its square and whether it is a trade, as one number. */
export type MoveCode = number;

export function moveCodeOf({ role, to, isTrade }: Pick<PlannedMove, 'role' | 'to' | 'isTrade'>): MoveCode {
  return (Number(isTrade) << 9) | (role << 6) | to;
}

export function decodeMove(code: MoveCode): Pick<PlannedMove, 'role' | 'to' | 'isTrade'> {
  return { role: (code >> 6) & 7, to: code & 63, isTrade: code >= 512 };
}

/** Masters' games, and online games between strong players. A known rating under the mark rules out either. */
export function strongGames(table: GameTable): GameTable {
  return filterTable(table, (row) =>
    COLOURS.every((colour) => {
      const { speed, rating } = playerGameAt(table, row, colour);
      return rating === undefined ? speed === undefined : rating >= STRONG_RATING;
    }),
  );
}

/** A position of a game, and what one side did next. */
export interface PlanSample {
  readonly board: Board;
  readonly side: ColourBit;
  /** Its quiet moves and the trades that it began, each with the squares of that piece since the position. */
  readonly made: ReadonlyMap<MoveCode, readonly Square[]>;
}

const START = boardAfter();
const later = new Board();

function isEvenTrade(role: Role, taken: Role): boolean {
  return pawnValue(role) === pawnValue(taken);
}

/** The position after `ply` plies, and the side's next `horizon` moves, or as many as the game has. */
export function sampleOf(moves: ArrayLike<Move>, ply: number, side: ColourBit, horizon: number): PlanSample {
  const board = new Board().copyFrom(START);
  const made = new Map<MoveCode, Square[]>();
  const routes = new Map<Square, Square[]>();
  let lastCapture = NO_SQUARE;
  later.copyFrom(START);
  for (let index = 0; index < Math.min(moves.length, ply + 2 * horizon); index++) {
    const move = moves[index];
    const taken = capturedRole(later, move);
    if (index >= ply && later.turn === side) {
      const role = movedRole(later, move);
      const from = seenBy(side, origin(move));
      const to = seenBy(side, target(move));
      const route = [...(routes.get(from) ?? [from]), to];
      routes.delete(from);
      routes.set(to, route);
      // A rook's route starts where it stood before castling.
      if (role === KING && Math.abs(to - from) === 2)
        routes.set(midway(from, to), [to > from ? from + 3 : from - 4, midway(from, to)]);
      // Taking back is no plan, and nor is taking what was left hanging.
      const isPlanned = taken === undefined || (isEvenTrade(role, taken) && target(move) !== lastCapture);
      const code = moveCodeOf({ role, to, isTrade: taken !== undefined });
      if (isPlanned && !made.has(code)) made.set(code, route);
    }
    lastCapture = taken === undefined ? NO_SQUARE : target(move);
    later.play(move);
    if (index === ply - 1) board.copyFrom(later);
  }
  return { board, side, made };
}
