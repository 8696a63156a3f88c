import { rankBy } from '../stats/group.js';
import { attackersOf, squaresOf } from './attacks.js';
import type { Board } from './board.js';
import { capturedRole, movedRole, pawnValue } from './material.js';
import { type Move, makeMove, promotionOf, target } from './move.js';
import { EMPTY, KING, otherSide, PAWN, pawnStep, QUEEN, roleOf } from './piece.js';
import { isLastRank } from './rules.js';
import { NO_SQUARE, type Square } from './square.js';

function enPassantOn(board: Board, square: Square): Move[] {
  if (board.enPassant === NO_SQUARE || board.enPassant !== square + pawnStep(board.turn)) return [];
  return attackersOf(board, board.enPassant, board.turn)
    .filter((from) => roleOf(board.squares[from]) === PAWN)
    .map((from) => makeMove(from, board.enPassant));
}

/** The legal ways to take the piece on that square, the cheapest taker first. */
export function capturesOn(board: Board, square: Square): Move[] {
  const direct = attackersOf(board, square, board.turn).map((from) =>
    makeMove(from, square, roleOf(board.squares[from]) === PAWN && isLastRank(square) ? QUEEN : EMPTY),
  );
  const moves = [...direct, ...enPassantOn(board, square)].filter((move) => board.keepsKingSafe(move));
  return rankBy(moves, (move) => -pawnValue(movedRole(board, move)));
}

/** What the side to move wins by taking on that square, in pawns; 0 if it had better not. */
export function gainOn(board: Board, square: Square): number {
  const capture = capturesOn(board, square).at(0);
  return capture === undefined ? 0 : Math.max(0, exchangeValue(board, capture));
}

/** The static exchange evaluation, in pawns: what the move takes or promotes to, less what is then lost on its square. */
export function exchangeValue(board: Board, move: Move): number {
  const promoted = promotionOf(move) === EMPTY ? 0 : pawnValue(promotionOf(move)) - pawnValue(PAWN);
  return pawnValue(capturedRole(board, move) ?? EMPTY) + promoted - gainOn(board.after(move), target(move));
}

/** The side to move's captures that win material by that count, one for each victim, the best first. */
export function winningCaptures(board: Board): Move[] {
  const captures = squaresOf(board, otherSide(board.turn))
    .filter((square) => roleOf(board.squares[square]) !== KING)
    .flatMap((square) => capturesOn(board, square).slice(0, 1))
    .map((move) => ({ move, gain: exchangeValue(board, move) }))
    .filter(({ gain }) => gain > 0);
  return rankBy(captures, ({ gain }) => gain).map(({ move }) => move);
}

/** In pawns: the most that the side to move wins by an exchange on one square. */
export function materialToWin(board: Board): number {
  const best = winningCaptures(board).at(0);
  return best === undefined ? 0 : exchangeValue(board, best);
}

/** It puts a piece or pawn where that is taken at a loss, as in a gambit. */
export function isSacrifice(board: Board, move: Move): boolean {
  return exchangeValue(board, move) < 0;
}

/** Whether the piece on that square, which has just moved, can be taken only at a loss. */
export function isSafeOn(board: Board, square: Square): boolean {
  return capturesOn(board, square).every((capture) => exchangeValue(board, capture) < 0);
}
