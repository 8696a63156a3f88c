import type { Board } from './board.js';
import { type Move, makeMove } from './move.js';
import { EMPTY, otherSide, sideOf, WHITE } from './piece.js';
import { rankOf, type Square } from './square.js';

export const WINGS = ['kingside', 'queenside'] as const;

type Wing = (typeof WINGS)[number];

export function castlingMove(board: Board, wing: Wing): Move | undefined {
  const right = (wing === 'kingside' ? 1 : 2) << (board.turn === WHITE ? 0 : 2);
  if ((board.castling & right) === 0) return undefined;
  const king = board.kingOf(board.turn);
  const step = wing === 'kingside' ? 1 : -1;
  const rook = wing === 'kingside' ? king + 3 : king - 4;
  if (!board.isClear(king, rook)) return undefined;
  for (let square = king; square !== king + 3 * step; square += step) {
    if (board.isAttacked(square, otherSide(board.turn))) return undefined;
  }
  return makeMove(king, king + 2 * step);
}

export function holdsEnemy(board: Board, square: Square): boolean {
  return board.squares[square] !== EMPTY && sideOf(board.squares[square]) !== board.turn;
}

export function isLastRank(square: Square): boolean {
  return rankOf(square) === 0 || rankOf(square) === 7;
}
