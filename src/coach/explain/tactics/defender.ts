import { attacks, pieceOn } from '../../../chess/attacks.js';
import { exchangeValue, gainOn } from '../../../chess/exchange.js';
import { origin, target } from '../../../chess/move.js';
import { EMPTY } from '../../../chess/piece.js';
import { isCapture, recaptures } from '../../../chess/ply.js';
import { type Claim, claim } from '../claim.js';
import { takesPrize, type WinningMove } from './combination.js';

/**
 * The targets are a defender and what it defended, which falls on the next move. The defender is taken, or drawn away
 * by a capture or a check, or chased off.
 */
export function lostDefender(
  move: WinningMove,
): Claim<'removedDefender' | 'deflection' | 'chasedDefender'> | undefined {
  const { ply, rest } = move;
  const [reply, capture] = rest;
  if (!takesPrize(move, capture)) return undefined;
  const { before } = ply;
  const guarded = pieceOn(before, target(capture.move));
  const isStanding =
    guarded.role !== EMPTY && ![ply, reply].some((each) => target(each.move) === guarded.square);
  if (!isStanding || exchangeValue(capture.before, capture.move) <= gainOn(before, guarded.square))
    return undefined;
  const of = <Kind extends string>(kind: Kind, defender: number): Claim<Kind> =>
    claim(kind, ply, [pieceOn(before, defender), guarded], [ply, reply, capture]);
  if (recaptures(ply, reply) && attacks(before, target(ply.move), guarded.square))
    return of('removedDefender', target(ply.move));
  const defender = origin(reply.move);
  if (
    !attacks(ply.after, defender, guarded.square) ||
    attacks(reply.after, target(reply.move), guarded.square)
  )
    return undefined;
  if (target(reply.move) === target(ply.move) || ply.after.inCheck) return of('deflection', defender);
  return !isCapture(reply) && attacks(ply.after, target(ply.move), defender)
    ? of('chasedDefender', defender)
    : undefined;
}
