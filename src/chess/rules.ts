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

export function castlingMove(board: Board, wing: Wing): Move | undefined {
  const right = (wing === 'kingside' ? 1 : 2) << (board.turn === WHITE ? 0 : 2);
  if ((board.castling & right) === 0) return undefined;
  const king = board.kingOf(board.turn);
  const step = wing === 'kingside' ? 1 : -1;
  const rook = wing === 'kingside' ? king + 3 : king - 4;
  for (let square = king + step; square !== rook; square += step) {
    if (board.squares[square] !== EMPTY) return undefined;
  }
  for (let steps = 0; steps <= 2; steps++) {
    if (board.isAttacked(king + steps * step, otherSide(board.turn))) return undefined;
  }
  return makeMove(king, king + 2 * step);
}

export function holdsEnemy(board: Board, square: Square): boolean {
  return board.squares[square] !== EMPTY && sideOf(board.squares[square]) !== board.turn;
}

export function isLastRank(square: Square): boolean {
  return rankOf(square) === 0 || rankOf(square) === 7;
}

function pawnTargets(board: Board, from: Square): Square[] {
  const step = pawnStep(board.turn);
  const targets = pawnAttacks(board.turn, from).filter(
    (to) => holdsEnemy(board, to) || to === board.enPassant,
  );
  if (board.squares[from + step] !== EMPTY) return targets;
  targets.push(from + step);
  const unmoved = rankOf(from) === (board.turn === WHITE ? 1 : 6);
  if (unmoved && board.squares[from + 2 * step] === EMPTY) targets.push(from + 2 * step);
  return targets;
}

function pieceTargets(board: Board, from: Square): Square[] {
  const targets: Square[] = [];
  for (const ray of raysFrom(roleOf(board.squares[from]), from)) {
    for (const to of ray) {
      if (board.squares[to] === EMPTY || holdsEnemy(board, to)) targets.push(to);
      if (board.squares[to] !== EMPTY) break;
    }
  }
  return targets;
}

export function* legalMoves(board: Board): Generator<Move> {
  for (let from = 0; from < 64; from++) {
    if (board.squares[from] === EMPTY || holdsEnemy(board, from)) continue;
    const isPawn = roleOf(board.squares[from]) === PAWN;
    for (const to of isPawn ? pawnTargets(board, from) : pieceTargets(board, from)) {
      if (!board.keepsKingSafe(makeMove(from, to))) continue;
      if (isPawn && isLastRank(to))
        yield* [QUEEN, ROOK, BISHOP, KNIGHT].map((role) => makeMove(from, to, role));
      else yield makeMove(from, to);
    }
  }
  for (const wing of ['kingside', 'queenside'] as const) {
    const move = castlingMove(board, wing);
    if (move !== undefined) yield move;
  }
}

export function hasLegalMove(board: Board): boolean {
  return legalMoves(board).next().done !== true;
}

/** How many legal sequences of this many plies there are. */
export function countContinuations(board: Board, plies: number): number {
  if (plies === 0) return 1;
  let count = 0;
  for (const move of legalMoves(board))
    count += plies === 1 ? 1 : countContinuations(board.after(move), plies - 1);
  return count;
}
