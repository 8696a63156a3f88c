import { attacks, bearersOn, type PlacedPiece, pieceOn, targetsOf } from '../../../chess/attacks.js';
import type { Ply } from '../../../chess/line.js';
import { target } from '../../../chess/move.js';
import { EMPTY, KING, PAWN, type Piece, QUEEN } from '../../../chess/piece.js';
import { CENTRE, filesFromCentre, rankFor } from '../../../chess/placement.js';
import { isCapture, isPawnMove, movedPiece } from '../../../chess/ply.js';
import type { Square } from '../../../chess/square.js';
import { type Claim, claim, type MoveInLine } from '../claim.js';

export function isPawnPush(ply: Ply): boolean {
  return isPawnMove(ply) && !isCapture(ply);
}

/** The enemy pawns that a pawn's push attacks, the most central first. */
function pawnsHitBy(ply: Ply): PlacedPiece[] {
  if (!isPawnPush(ply)) return [];
  return targetsOf(ply.after, target(ply.move))
    .map((square) => pieceOn(ply.after, square))
    .filter(({ role }) => role === PAWN)
    .sort((a, b) => filesFromCentre(a.square) - filesFromCentre(b.square));
}

/** A pawn's push. In a break it attacks the target, a pawn; else it stands in the centre, or crosses into the enemy's half. */
export function pawnPush({
  ply,
}: Pick<MoveInLine, 'ply'>): Claim<'centreBreak' | 'flankBreak' | 'takesCentre' | 'gainsSpace'> | undefined {
  if (!isPawnPush(ply)) return undefined;
  const to = target(ply.move);
  const hit = pawnsHitBy(ply).slice(0, 1);
  const rank = rankFor(ply.before.turn, to);
  if (hit.length > 0 && (CENTRE.includes(hit[0].square) || (CENTRE.includes(to) && rank === 4)))
    return claim('centreBreak', ply, hit);
  if (CENTRE.includes(to) && rank === 4) return claim('takesCentre', ply);
  if (hit.length > 0 && !CENTRE.includes(to)) return claim('flankBreak', ply, hit);
  return rank >= 5 || (rank === 4 && filesFromCentre(to) === 2) ? claim('gainsSpace', ply) : undefined;
}

/** Those that the moved piece bears on, and that have more of its side's pieces on them than before. */
function centreGainedBy({ before, move, after }: Ply): Square[] {
  return CENTRE.filter((square) => {
    const bearers = bearersOn(after, square, before.turn);
    return bearers.includes(target(move)) && bearers.length > bearersOn(before, square, before.turn).length;
  });
}

/** The targets are centre squares: with an enemy pawn, with an own pawn, or empty. */
export function bearsOnCentre({
  ply,
}: MoveInLine): Claim<'pressesCentre' | 'supportsCentre' | 'controlsCentre'> | undefined {
  const { before, after } = ply;
  const { role } = movedPiece(ply);
  if (role === KING) return undefined;
  const gained = centreGainedBy(ply);
  const holding = (piece: Piece): PlacedPiece[] =>
    gained.filter((square) => after.squares[square] === piece).map((square) => pieceOn(after, square));
  const pressed = role === PAWN ? [] : holding(after.turn | PAWN);
  const empty = holding(EMPTY).filter(({ square }) => attacks(after, target(ply.move), square));
  const own = holding(before.turn | PAWN);
  const underFire = own.filter(({ square }) => after.isAttacked(square, after.turn));
  if (underFire.length > 0) return claim('supportsCentre', ply, underFire.slice(0, 1));
  if (pressed.length > 0) return claim('pressesCentre', ply, pressed.slice(0, 1));
  if (own.length > 0 && role !== QUEEN) return claim('supportsCentre', ply, own.slice(0, 1));
  return empty.length > 0 ? claim('controlsCentre', ply, empty) : undefined;
}
