import { attacks, type PlacedPiece, pieceOn } from '../../../chess/attacks.js';
import { gainOn } from '../../../chess/exchange.js';
import type { Ply } from '../../../chess/line.js';
import { capturedRole, materialLead } from '../../../chess/material.js';
import { origin, target } from '../../../chess/move.js';
import { BISHOP, EMPTY, KING, KNIGHT, PAWN, QUEEN } from '../../../chess/piece.js';
import {
  CENTRE,
  doubledPawns,
  filesFromCentre,
  hasBishopPair,
  isolatedPawns,
  mayCastle,
  pawnsOnFile,
  rankFor,
} from '../../../chess/placement.js';
import {
  capturedSquare,
  capturedValue,
  captureOf,
  isCapture,
  isPawnMove,
  movedPiece,
  recaptures,
} from '../../../chess/ply.js';
import { fileOf } from '../../../chess/square.js';
import { type Claim, claim, type MoveInLine } from '../claim.js';
import { threatsBefore } from '../threats.js';
import { chasesOfQueen } from './threat.js';

function captured(ply: Ply): PlacedPiece {
  return { role: capturedRole(ply.before, ply.move) ?? EMPTY, square: capturedSquare(ply) };
}

/** The target has just captured, and is taken. */
export function takesBack({
  ply,
  previous,
}: MoveInLine):
  | Claim<'takesBack' | 'takesCentralisingQueen' | 'takesTowardsCentre' | 'takesOpeningFile'>
  | undefined {
  if (!previous || !recaptures(previous, ply)) return undefined;
  const { before, move, after } = ply;
  // With level material, the pawn that a piece takes has itself just taken back, so it is won.
  if (!isPawnMove(ply) && capturedValue(ply) === 1 && materialLead(before, before.colourToMove) === 0)
    return undefined;
  const of = <Kind extends string>(kind: Kind): Claim<Kind> =>
    claim(kind, ply, [captured(ply)], [previous, ply]);
  const isQueenSettled =
    movedPiece(ply).role === QUEEN && CENTRE.includes(target(move)) && chasesOfQueen(ply).length === 0;
  if (!isPawnMove(ply)) return of(isQueenSettled ? 'takesCentralisingQueen' : 'takesBack');
  if (filesFromCentre(target(move)) < filesFromCentre(origin(move))) return of('takesTowardsCentre');
  return of(
    pawnsOnFile(after, before.turn, fileOf(origin(move))).length === 0 ? 'takesOpeningFile' : 'takesBack',
  );
}

/** The target is taken, and not at once taken back. `winsBack` restores the balance. */
export function takesAndKeeps({
  ply,
  previous,
  rest,
}: MoveInLine): Claim<'winsBack' | 'takesPawn'> | undefined {
  const { before, move, after } = ply;
  if (
    !isCapture(ply) ||
    recaptures(previous, ply) ||
    (rest.length > 2 ? captureOf(target(move), rest.slice(0, 3)) : gainOn(after, target(move)) > 0)
  )
    return undefined;
  if (materialLead(before, before.colourToMove) < 0) return claim('winsBack', ply, [captured(ply)]);
  return captured(ply).role === PAWN ? claim('takesPawn', ply, [captured(ply)]) : undefined;
}

/** Whether the move starts an even exchange. */
function isTrade({ ply, previous, rest }: MoveInLine): boolean {
  if (!isCapture(ply) || recaptures(previous, ply)) return false;
  return rest.length > 0 && recaptures(ply, rest[0])
    ? capturedValue(rest[0]) === capturedValue(ply)
    : gainOn(ply.after, target(ply.move)) === capturedValue(ply);
}

/** The targets are the pawns that the line's recapture leaves doubled or isolated. */
export function weakensPawns({ ply, rest }: MoveInLine): Claim<'doublesPawns' | 'isolatesPawn'> | undefined {
  const reply = rest.at(0);
  if (!reply || !recaptures(ply, reply) || !isPawnMove(reply)) return undefined;
  const side = reply.before.turn;
  const [doubled, isolated] = [doubledPawns, isolatedPawns].map((pawnsOf) => {
    const old = pawnsOf(ply.before, side);
    const now = pawnsOf(reply.after, side);
    return now.length > old.length
      ? now.filter((square) => !old.includes(square)).map((square) => pieceOn(reply.after, square))
      : [];
  });
  const next = rest.at(1);
  if (next && isCapture(next) && capturedValue(next) === 1) return undefined;
  if (doubled.length === 2) return claim('doublesPawns', ply, doubled, [ply, reply]);
  return isolated.length > 0 && filesFromCentre(isolated[0].square) <= 1
    ? claim('isolatesPawn', ply, isolated.slice(0, 1), [ply, reply])
    : undefined;
}

/** The line's reply moves the target, a king that could still have castled. */
export function displacesKing({ ply, rest }: MoveInLine): Claim<'displacesKing'> | undefined {
  const reply = rest.at(0);
  const { after } = ply;
  return reply &&
    (after.inCheck || recaptures(ply, reply)) &&
    mayCastle(after, after.turn) &&
    movedPiece(reply).role === KING
    ? claim('displacesKing', ply, [pieceOn(after, origin(reply.move))], [ply, reply])
    : undefined;
}

type TradeKind =
  | 'winsBishopPair'
  | 'tradesActivePiece'
  | 'tradesDefender'
  | 'tradesAttackedPiece'
  | 'tradesCentrePawn'
  | 'opensFile'
  | 'tradesQueens';

/** The first target is what is traded off. A defender's second target is the centre pawn that it defended. */
export function trades(move: MoveInLine): Claim<TradeKind> | undefined {
  if (!isTrade(move)) return undefined;
  const { ply } = move;
  const { before, after } = ply;
  const taken = captured(ply);
  const { role } = movedPiece(ply);
  if (taken.role === QUEEN) return claim('tradesQueens', ply, [taken]);
  if (taken.role === PAWN) {
    if (filesFromCentre(taken.square) === 0 && filesFromCentre(origin(ply.move)) > 0)
      return claim('tradesCentrePawn', ply, [taken]);
    const file = fileOf(origin(ply.move));
    return role === PAWN && pawnsOnFile(after, before.turn, file).length === 0
      ? claim('opensFile', ply, [taken])
      : undefined;
  }
  if (
    taken.role === BISHOP &&
    role === KNIGHT &&
    hasBishopPair(before, after.turn) &&
    hasBishopPair(after, before.turn)
  )
    return claim('winsBishopPair', ply, [taken]);
  if (CENTRE.includes(taken.square) || rankFor(after.turn, taken.square) >= 5)
    return claim('tradesActivePiece', ply, [taken]);
  if (threatsBefore(ply).some(({ targets }) => targets[0].square === origin(ply.move)))
    return claim('tradesAttackedPiece', ply, [taken]);
  const guarded = CENTRE.find(
    (square) => before.squares[square] === (after.turn | PAWN) && attacks(before, taken.square, square),
  );
  return guarded === undefined ? undefined : claim('tradesDefender', ply, [taken, pieceOn(before, guarded)]);
}
