import type { PlacedPiece } from '../../../chess/attacks.js';
import { pieceOn, squaresOf } from '../../../chess/attacks.js';
import type { Ply } from '../../../chess/line.js';
import { origin, target } from '../../../chess/move.js';
import { BISHOP, KNIGHT, PAWN, pawnStep } from '../../../chess/piece.js';
import { filesFromCentre, rankFor, squareFor } from '../../../chess/placement.js';
import { isCapture, isPawnMove, movedPiece } from '../../../chess/ply.js';
import type { Continuation } from '../alternatives.js';
import { type Claim, claim } from '../claim.js';
import { reachOf } from '../ideas/development.js';

/** The mover's own: a centre pawn that has not moved, the king's knight at home, or a bishop that had room. */
function blocked(first: Ply): PlacedPiece | undefined {
  const { before, move, after } = first;
  const side = before.turn;
  const to = target(move);
  if (isCapture(first)) return undefined;
  const behind = to - pawnStep(side);
  if (
    !isPawnMove(first) &&
    rankFor(side, to) === 3 &&
    filesFromCentre(to) === 0 &&
    after.squares[behind] === (side | PAWN)
  )
    return pieceOn(after, behind);
  const knight = squareFor(side, 'g1');
  if (
    to === squareFor(side, 'f3') &&
    after.squares[knight] === (side | KNIGHT) &&
    movedPiece(first).role !== KNIGHT
  )
    return pieceOn(after, knight);
  const bishop = squaresOf(after, side, BISHOP).find(
    (square) => square !== to && reachOf(after, square).length <= 1 && reachOf(before, square).length >= 4,
  );
  return bishop === undefined ? undefined : pieceOn(after, bishop);
}

/** The target is a piece or pawn that the move stands in the way of, and that the better line soon moves. */
export function blocks({ first }: Continuation, better: Continuation): Claim<'blocks'> | undefined {
  const piece = blocked(first);
  const isWanted = better.own.slice(0, 4).some(({ ply }) => origin(ply.move) === piece?.square);
  const isFreer =
    piece?.role !== BISHOP ||
    origin(better.first.move) === piece.square ||
    reachOf(better.first.after, piece.square).length > 2;
  return piece && isWanted && isFreer ? claim('blocks', first, [piece]) : undefined;
}
