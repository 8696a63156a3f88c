import { attacks, pieceOn } from '../../../chess/attacks.js';
import { exchangeValue } from '../../../chess/exchange.js';
import { legalMoves } from '../../../chess/legalMoves.js';
import { makePly, type Ply } from '../../../chess/line.js';
import { makeMove, origin, target } from '../../../chess/move.js';
import { BISHOP, type ColourBit, KNIGHT, otherSide, PAWN, QUEEN } from '../../../chess/piece.js';
import { filesFromCentre, isKingInCentre, undevelopedPieces } from '../../../chess/placement.js';
import { isCapture, isCastling, isPawnMove, movedPiece } from '../../../chess/ply.js';
import { type Continuation, isPlayedIn, upTo } from '../alternatives.js';
import { type Claim, claim, firstOf, nextMoveOfPiece } from '../claim.js';
import { isDeveloping } from '../ideas/development.js';
import { gainsTime } from '../ideas/threat.js';
import { isSameThreat, threatsBefore, threatsMadeBy } from '../threats.js';

const COMPARED_PLIES = 6;

/** `ply` drives away the target, the piece that has just moved. */
export function losesTime(line: Continuation): Claim<'losesTime'> | undefined {
  const { square } = movedPiece(line.first);
  const attack = firstOf(line.replies.slice(0, 3), (reply) => {
    const found = gainsTime(reply);
    return found?.targets[0].square === square && found;
  });
  return attack && { ...attack, kind: 'losesTime', proof: upTo(line, attack.proof[1]) };
}

/** Whether the opponent's reply would be as safe, and threaten as much, after this line's first move. */
export function isStillForcing({ first: { after } }: Continuation, reply: Ply): boolean {
  const { before, move, index } = reply;
  if (
    !legalMoves(after).includes(move) ||
    exchangeValue(after, move) < Math.min(0, exchangeValue(before, move))
  )
    return false;
  const threats = threatsMadeBy(makePly(after, index, move));
  return threatsMadeBy(reply).some((threat) => threats.some((each) => isSameThreat(each, threat)));
}

/** `ply` is the reply, which drives away the target, another piece, with a pawn or with a piece that develops. */
export function allowsTempo(line: Continuation, better: Continuation): Claim<'allowsTempo'> | undefined {
  const attack = firstOf(line.replies.slice(0, 1), gainsTime);
  if (!attack || attack.targets[0].square === target(line.first.move) || isStillForcing(better, attack.ply))
    return undefined;
  return isPawnMove(attack.ply) || isDeveloping(attack.ply)
    ? { ...attack, kind: 'allowsTempo', proof: upTo(line, attack.proof[1]) }
    : undefined;
}

/** `ply` soon takes the same piece back, or to a square that it could have gone to at once. */
export function wastesMove(
  line: Continuation,
  better: Continuation,
): Claim<'goesBack' | 'movesAgain'> | undefined {
  const { first, own } = line;
  if (isPawnMove(first) || isCapture(first) || first.after.inCheck || first.before.inCheck) return undefined;
  const next = nextMoveOfPiece(own[0], 2);
  if (!next || isCapture(next)) return undefined;
  if (target(next.move) === origin(first.move)) return claim('goesBack', next, [], upTo(line, next));
  const direct = makeMove(origin(first.move), target(next.move));
  const isDetour = legalMoves(first.before).includes(direct) && exchangeValue(first.before, direct) >= 0;
  return isDetour && !isPlayedIn(better, first) ? claim('movesAgain', next, [], upTo(line, next)) : undefined;
}

/** Knights and bishops that are out, and a king that has castled, less the other side's. */
function leadInDevelopment({ plies, first }: Continuation): number {
  const board = plies[Math.min(COMPARED_PLIES, plies.length) - 1].after;
  const lag = (side: ColourBit): number =>
    undevelopedPieces(board, side).length + Number(isKingInCentre(board, side));
  return lag(otherSide(first.before.turn)) - lag(first.before.turn);
}

export function fallsBehind(played: Continuation, better: Continuation): boolean {
  return (
    played.plies.length >= COMPARED_PLIES &&
    better.plies.length >= COMPARED_PLIES &&
    leadInDevelopment(played) < Math.min(1, leadInDevelopment(better))
  );
}

/**
 * The targets are the mover's knights and bishops at home. The better move develops, and its line has no use
 * for this one. A pawn's or the queen's move counts only where that line stays ahead in development.
 */
export function slowMove(
  played: Continuation,
  better: Continuation,
): Claim<'developsNothing' | 'samePieceAgain'> | undefined {
  const { first } = played;
  const { before, move, after } = first;
  const atHome = undevelopedPieces(after, before.turn)
    .filter((square) => square !== target(move))
    .map((square) => pieceOn(after, square));
  const isForced =
    before.inCheck || threatsBefore(first).some(({ targets }) => targets[0].square === origin(move));
  if (atHome.length === 0 || isCapture(first) || isDeveloping(first) || isForced || isPlayedIn(better, first))
    return undefined;
  const { role, square } = movedPiece(first);
  const isCentral = isPawnMove(better.first) && filesFromCentre(target(better.first.move)) === 0;
  if (!isDeveloping(better.first) && !isCastling(better.first) && !isCentral) return undefined;
  // Moving a piece again is no fault where that wins time.
  if (role === KNIGHT || role === BISHOP)
    return gainsTime(played.own[0]) ? undefined : claim('samePieceAgain', first, atHome);
  if (!fallsBehind(played, better)) return undefined;
  if (role === QUEEN) return claim('developsNothing', first, atHome);
  const letsBishopOut = atHome.some(
    (piece) => piece.role === BISHOP && attacks(after, piece.square, origin(move)),
  );
  const isIdle = threatsMadeBy(first).length === 0 && !letsBishopOut;
  return role === PAWN && filesFromCentre(square) >= 2 && isIdle
    ? claim('developsNothing', first, atHome)
    : undefined;
}
