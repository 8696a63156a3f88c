import { attackersOf, isDefended, pieceOn } from '../../../chess/attacks.js';
import { exchangeValue } from '../../../chess/exchange.js';
import { movedRole, pawnValue } from '../../../chess/material.js';
import { origin, target } from '../../../chess/move.js';
import { EMPTY } from '../../../chess/piece.js';
import { capturedValue, recaptures } from '../../../chess/ply.js';
import { type Claim, claim } from '../claim.js';
import { takesPrize, type WinningMove } from './combination.js';

/**
 * The first move simply takes the target: nothing defends it, a cheaper piece attacks it, or more pieces attack it
 * than defend it. The actor is the taker, where it stood.
 */
export function simpleCapture(
  winning: WinningMove,
): Claim<'loosePiece' | 'cheaperAttacker' | 'tooFewDefenders'> | undefined {
  const { ply, previous, isFirst } = winning;
  const { before, move, after } = ply;
  const piece = pieceOn(before, target(move));
  const isTrade = previous && recaptures(previous, ply) && capturedValue(previous) >= capturedValue(ply);
  if (!isFirst || isTrade || piece.role === EMPTY || exchangeValue(before, move) <= 0) return undefined;
  if (!takesPrize(winning, ply)) return undefined;
  const of = <Kind extends string>(kind: Kind): Claim<Kind> => ({
    ...claim(kind, ply, [piece]),
    actor: pieceOn(before, origin(move)),
  });
  if (!isDefended(before, piece.square) && !after.isAttacked(piece.square, after.turn))
    return of('loosePiece');
  if (pawnValue(movedRole(before, move)) < pawnValue(piece.role)) return of('cheaperAttacker');
  const [attackers, defenders] = [before.turn, after.turn].map((side) =>
    attackersOf(before, piece.square, side),
  );
  return attackers.length > defenders.length ? of('tooFewDefenders') : undefined;
}
