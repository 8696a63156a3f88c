import type { Brand } from './brand.js';
import { BLACK, EMPTY, PIECE_LETTERS, type Role } from './piece.js';
import { makeSquare, type Square } from './square.js';

/**
 * `from | to << 6 | promotion << 12`; castling is the king's two steps.
 * The database and the model file store this number, so the layout is fixed.
 */
export type Move = Brand<number, 'Move'>;

/** Moves in bulk. */
export type MoveArray = Uint16Array & Record<number, Move>;

export function moveArray(length: number): MoveArray {
  return new Uint16Array(length) as MoveArray;
}

export function makeMove(from: Square, to: Square, promotion: Role = EMPTY): Move {
  return (from | (to << 6) | (promotion << 12)) as Move;
}

export function origin(move: Move): Square {
  return move & 63;
}

export function target(move: Move): Square {
  return (move >> 6) & 63;
}

export function promotionOf(move: Move): Role {
  return move >> 12;
}

export function makeUci(move: Move): string {
  const promotion = promotionOf(move) === EMPTY ? '' : PIECE_LETTERS[BLACK | promotionOf(move)];
  return makeSquare(origin(move)) + makeSquare(target(move)) + promotion;
}
