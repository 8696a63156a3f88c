import { pieceOn, squaresOf } from '../../../chess/attacks.js';
import { target } from '../../../chess/move.js';
import { BISHOP, KNIGHT, PAWN, pawnStep } from '../../../chess/piece.js';
import { filesFromCentre, rankFor, squareFor } from '../../../chess/placement.js';
import { isCapture, isPawnMove, movedPiece } from '../../../chess/ply.js';
import type { Continuation } from '../alternatives.js';
import { type Claim, claim } from '../claim.js';
import { reachOf } from '../ideas/development.js';

/** The target is the mover's own: a centre pawn that has not moved, the king's knight at home, or a bishop that had room. */
export function blocks({ first }: Continuation): Claim<'blocks'> | undefined {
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
    return claim('blocks', first, [pieceOn(after, behind)]);
  const knight = squareFor(side, 'g1');
  if (
    to === squareFor(side, 'f3') &&
    after.squares[knight] === (side | KNIGHT) &&
    movedPiece(first).role !== KNIGHT
  )
    return claim('blocks', first, [pieceOn(after, knight)]);
  const bishop = squaresOf(after, side, BISHOP).find(
    (square) => square !== to && reachOf(after, square).length <= 1 && reachOf(before, square).length >= 4,
  );
  return bishop === undefined ? undefined : claim('blocks', first, [pieceOn(after, bishop)]);
}
