import { attacks } from '../../../chess/attacks.js';
import { exchangeValue } from '../../../chess/exchange.js';
import { target } from '../../../chess/move.js';
import { KING, ROOK } from '../../../chess/piece.js';
import { movedPiece } from '../../../chess/ply.js';
import { type Claim, claim } from '../claim.js';
import { takesPrize, type WinningMove } from './combination.js';

/** A piece is offered, and the target that takes it is hit on that square. */
export function attraction(move: WinningMove): Claim<'attraction'> | undefined {
  const { ply, rest } = move;
  const square = target(ply.move);
  if (rest.length < 2 || target(rest[0].move) !== square) return undefined;
  const [taking, blow] = rest;
  const lured = movedPiece(taking);
  if (lured.role < ROOK || !attacks(blow.after, target(blow.move), square)) return undefined;
  const capture = rest.at(3);
  const isHit = lured.role === KING || (takesPrize(move, capture) && target(capture.move) === square);
  return isHit && exchangeValue(ply.before, ply.move) <= 0
    ? claim('attraction', ply, [lured], [ply, taking, blow])
    : undefined;
}
