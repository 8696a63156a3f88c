import type { Board } from './board.js';
import { type Move, makeMove } from './move.js';
import {
  BISHOP,
  EMPTY,
  KNIGHT,
  otherSide,
  PAWN,
  pawnStep,
  QUEEN,
  ROOK,
  roleOf,
  sideOf,
  WHITE,
} from './piece.js';
import { pawnAttacks, rankOf, raysFrom, type Square } from './square.js';

export type Wing = 'kingside' | 'queenside';

const WINGS: readonly Wing[] = ['kingside', 'queenside'];
const PROMOTIONS = [QUEEN, ROOK, BISHOP, KNIGHT];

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

function addPawnMove(board: Board, from: Square, to: Square, moves: Move[]): void {
  if (!board.keepsKingSafe(makeMove(from, to))) return;
  if (isLastRank(to)) for (const role of PROMOTIONS) moves.push(makeMove(from, to, role));
  else moves.push(makeMove(from, to));
}

function addPawnMoves(board: Board, from: Square, moves: Move[]): void {
  const step = pawnStep(board.turn);
  for (const to of pawnAttacks(board.turn, from)) {
    if (holdsEnemy(board, to) || to === board.enPassant) addPawnMove(board, from, to, moves);
  }
  if (board.squares[from + step] !== EMPTY) return;
  addPawnMove(board, from, from + step, moves);
  const isUnmoved = rankOf(from) === (board.turn === WHITE ? 1 : 6);
  if (isUnmoved && board.squares[from + 2 * step] === EMPTY) addPawnMove(board, from, from + 2 * step, moves);
}

function addPieceMoves(board: Board, from: Square, moves: Move[]): void {
  for (const ray of raysFrom(roleOf(board.squares[from]), from)) {
    for (const to of ray) {
      const isFree = board.squares[to] === EMPTY;
      if ((isFree || holdsEnemy(board, to)) && board.keepsKingSafe(makeMove(from, to)))
        moves.push(makeMove(from, to));
      if (!isFree) break;
    }
  }
}

/** All of them, or at least `enough` if there are so many. */
export function legalMoves(board: Board, enough: number = Number.POSITIVE_INFINITY): Move[] {
  const moves: Move[] = [];
  for (let from = 0; from < 64 && moves.length < enough; from++) {
    const piece = board.squares[from];
    if (piece === EMPTY || sideOf(piece) !== board.turn) continue;
    if (roleOf(piece) === PAWN) addPawnMoves(board, from, moves);
    else addPieceMoves(board, from, moves);
  }
  if (moves.length >= enough) return moves;
  for (const wing of WINGS) {
    const move = castlingMove(board, wing);
    if (move !== undefined) moves.push(move);
  }
  return moves;
}

export function hasLegalMove(board: Board): boolean {
  return legalMoves(board, 1).length > 0;
}
