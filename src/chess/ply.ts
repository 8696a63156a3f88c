import { type PlacedPiece, pieceOn } from './attacks.js';
import type { Ply } from './line.js';
import { capturedRole, movedRole, pawnValue } from './material.js';
import { origin, promotionOf, target } from './move.js';
import { EMPTY, KING, PAWN, pawnStep } from './piece.js';
import type { Square } from './square.js';

/** Where it has arrived. */
export function movedPiece({ after, move }: Ply): PlacedPiece {
  return pieceOn(after, target(move));
}

export function isPawnMove({ before, move }: Ply): boolean {
  return movedRole(before, move) === PAWN;
}

export function isCapture({ before, move }: Ply): boolean {
  return capturedRole(before, move) !== undefined;
}

/** In pawns; 0 if it takes nothing. */
export function capturedValue({ before, move }: Ply): number {
  return pawnValue(capturedRole(before, move) ?? EMPTY);
}

/** Where the captured piece stood, which en passant is not where the move ends. */
export function capturedSquare(ply: Ply): Square {
  const { before, move } = ply;
  return isPawnMove(ply) && target(move) === before.enPassant
    ? target(move) - pawnStep(before.turn)
    : target(move);
}

export function isPromotion({ move }: Ply): boolean {
  return promotionOf(move) !== EMPTY;
}

export function isCastling({ before, move }: Ply): boolean {
  return movedRole(before, move) === KING && Math.abs(origin(move) - target(move)) === 2;
}

export function recaptures(previous: Ply | undefined, ply: Ply | undefined): boolean {
  return !!previous && !!ply && isCapture(previous) && target(previous.move) === target(ply.move);
}

/** Which of the plies takes the piece that stands on that square before the first, wherever it has gone by then. */
export function captureOf(square: Square, plies: readonly Ply[]): Ply | undefined {
  let at = square;
  for (const ply of plies) {
    if (target(ply.move) === at) return ply;
    if (origin(ply.move) === at) at = target(ply.move);
  }
  return undefined;
}

/** It takes a piece that cannot be taken back, or is worth more than the one that takes. */
export function takesAtProfit(ply: Ply): boolean {
  const { before, move, after } = ply;
  const isFree = isCapture(ply) && !after.isAttacked(target(move), after.turn);
  return isFree || capturedValue(ply) > pawnValue(movedRole(before, move));
}
