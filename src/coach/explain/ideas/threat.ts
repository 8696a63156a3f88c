import type { PlacedPiece } from '../../../chess/attacks.js';
import { attackersOf, attacks, isDefended, pieceOn } from '../../../chess/attacks.js';
import { capturesOn, exchangeValue, isSafeOn } from '../../../chess/exchange.js';
import { legalMoves } from '../../../chess/legalMoves.js';
import type { Ply } from '../../../chess/line.js';
import { makePly } from '../../../chess/line.js';
import { movedRole, pawnValue } from '../../../chess/material.js';
import { origin, target } from '../../../chess/move.js';
import { KING, KNIGHT, PAWN, QUEEN } from '../../../chess/piece.js';
import { capturedValue, isCapture, isPawnMove, movedPiece, recaptures } from '../../../chess/ply.js';
import { type Claim, claim, lineUpTo, type MoveInLine } from '../claim.js';
import { forkedBy } from '../tactics/fork.js';
import { isOfPawn, type Threat, threatsMadeBy, threatsMetBy } from '../threats.js';
import { isDeveloping } from './development.js';

/** About a threat: the targets are the threat's. */
interface OfThreat<Kind extends string> extends Claim<Kind> {
  readonly threat: Threat;
}

/** What the opponent threatened can no longer be done: its target has moved, or is defended, or it is stopped otherwise. */
export function meetsThreat({
  ply,
  previous,
}: MoveInLine): OfThreat<'escapes' | 'defends' | 'stopsThreat'> | undefined {
  const threat = threatsMetBy(ply).at(0);
  if (!threat || recaptures(previous, ply) || ply.after.inCheck) return undefined;
  const of = <Kind extends string>(kind: Kind): OfThreat<Kind> => ({
    ...claim(kind, ply, threat.targets),
    threat,
  });
  const { square } = threat.targets[0];
  if (threat.kind !== 'capture') return of('stopsThreat');
  if (square === origin(ply.move)) return isCapture(ply) ? undefined : of('escapes');
  const [before, after] = [ply.before, ply.after].map(
    (board) => attackersOf(board, square, ply.before.turn).length,
  );
  return of(after > before ? 'defends' : 'stopsThreat');
}

/** The target gave the check. */
export function blocksCheck({ ply }: MoveInLine): Claim<'blocksCheck'> | undefined {
  const { before, after } = ply;
  if (!before.inCheck || isCapture(ply) || movedPiece(ply).role === KING) return undefined;
  const checking = attackersOf(before, before.kingOf(before.turn), after.turn);
  return claim('blocksCheck', ply, [pieceOn(before, checking[0])]);
}

/** The actor is the piece that would strike. A pawn that attacks a piece `chases` it. */
export function makesThreat({ ply }: MoveInLine): OfThreat<'threatens' | 'chases'> | undefined {
  const threat = threatsMadeBy(ply).find(
    // A pawn that attacks a pawn offers an exchange, which is a break.
    (each) => !(isOfPawn(each) && each.actor.role === PAWN),
  );
  if (!threat) return undefined;
  const isChase =
    threat.kind === 'capture' &&
    isPawnMove(ply) &&
    attacks(ply.after, target(ply.move), threat.targets[0].square);
  return { ...claim(isChase ? 'chases' : 'threatens', ply, threat.targets), actor: threat.actor, threat };
}

/** The move attacks the target, a piece, and the line's reply moves that away. */
export function gainsTime({ ply, rest }: MoveInLine): Claim<'gainsTime'> | undefined {
  const reply = rest.at(0);
  if (!reply || isCapture(reply)) return undefined;
  const threat = threatsMadeBy(ply).find(
    ({ kind, actor, targets: [{ role, square }] }) =>
      kind === 'capture' && role !== PAWN && square === origin(reply.move) && actor.role !== KING,
  );
  return threat && { ...claim('gainsTime', ply, threat.targets, [ply, reply]), actor: threat.actor };
}

/** The knights' safe moves that attack the queen, who has just moved. */
export function chasesOfQueen({ move, after, index }: Ply): Ply[] {
  return legalMoves(after)
    .filter((each) => movedRole(after, each) === KNIGHT && exchangeValue(after, each) >= 0)
    .map((each) => makePly(after, index + 1, each))
    .filter((each) => attacks(each.after, target(each.move), target(move)));
}

/** If only the queen can take back: that, and the move that chases her. */
function queenDrawnOut({ move, after, index }: Ply): Ply[] {
  const recapture = capturesOn(after, target(move)).at(0);
  if (recapture === undefined || movedRole(after, recapture) !== QUEEN) return [];
  const taking = makePly(after, index + 1, recapture);
  const chase = chasesOfQueen(taking).find((each) => isDeveloping(each) && !isCapture(each));
  return chase ? [taking, chase] : [];
}

/** An exchange draws the target onto a square where `other`, the next move, attacks it. */
export function preparesTempo({
  ply,
  rest,
}: MoveInLine): (Claim<'preparesTempo'> & { readonly other: Ply }) | undefined {
  if (!isCapture(ply)) return undefined;
  const [taking, next, reply] = recaptures(ply, rest.at(0)) ? rest : queenDrawnOut(ply);
  if (!next || recaptures(next, reply) || exchangeValue(next.before, next.move) < 0) return undefined;
  const threat = threatsMadeBy(next).find(
    ({ kind, targets: [{ role, square }] }) =>
      kind === 'capture' && role !== PAWN && square === target(ply.move),
  );
  return (
    threat && {
      ...claim('preparesTempo', ply, threat.targets, [ply, taking, next]),
      actor: threat.actor,
      other: next,
    }
  );
}

/** The targets are attacked at once, by a piece that can only be taken at a loss. */
export function forks({ ply }: MoveInLine): Claim<'forks'> | undefined {
  const isAtStake = ({ role, square }: PlacedPiece): boolean =>
    ply.after.inCheck
      ? !isDefended(ply.after, square) || pawnValue(role) > pawnValue(movedPiece(ply).role)
      : threatsMadeBy(ply).some(({ targets }) => targets[0].square === square);
  const forked = forkedBy(ply).filter(isAtStake).slice(0, 2);
  return forked.length > 1 && forked[0].role !== PAWN && isSafeOn(ply.after, target(ply.move))
    ? claim('forks', ply, forked)
    : undefined;
}

/** A piece is given for a pawn, and `other`, a pawn's fork of the targets, wins one back. */
export function forkTrick(move: MoveInLine): (Claim<'forkTrick'> & { readonly other: Ply }) | undefined {
  const { ply, rest } = move;
  const [recapture, fork] = rest;
  if (
    !fork ||
    isPawnMove(ply) ||
    capturedValue(ply) !== 1 ||
    !recaptures(ply, recapture) ||
    !isPawnMove(fork)
  )
    return undefined;
  const forked = forkedBy(fork).filter(({ role }) => role !== PAWN);
  return forked.length > 1
    ? { ...claim('forkTrick', ply, forked, lineUpTo(move, fork)), actor: movedPiece(fork), other: fork }
    : undefined;
}
