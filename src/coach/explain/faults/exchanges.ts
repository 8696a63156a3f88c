import { pieceOn } from '../../../chess/attacks.js';
import type { Board } from '../../../chess/board.js';
import { capturesOn } from '../../../chess/exchange.js';
import { capturedRole, movedRole } from '../../../chess/material.js';
import { target } from '../../../chess/move.js';
import { BISHOP, PAWN, QUEEN } from '../../../chess/piece.js';
import { doubledPawns, hasBishopPair } from '../../../chess/placement.js';
import { capturedValue, isPawnMove, movedPiece, recaptures } from '../../../chess/ply.js';
import type { Square } from '../../../chess/square.js';
import { type Continuation, hasMove, isPlayedIn, upTo } from '../alternatives.js';
import type { MoveInLine } from '../claim.js';
import { type Claim, claim, firstOf } from '../claim.js';
import { type Idea, ideasOf, mainIdeas } from '../ideas/index.js';

/** `ply` takes the target, a bishop, and to the line's end the opponent alone has two. */
export function givesUpBishopPair(line: Continuation): Claim<'givesUpBishopPair'> | undefined {
  const { first, plies, replies } = line;
  const isEven = ({ ply, previous, rest }: MoveInLine): boolean =>
    [previous, rest.at(0)].some(
      (each) => each && target(each.move) === target(ply.move) && capturedValue(each) === capturedValue(ply),
    );
  const loss = replies
    .slice(0, 3)
    .find((reply) => capturedRole(reply.ply.before, reply.ply.move) === BISHOP && isEven(reply))?.ply;
  return loss &&
    hasBishopPair(first.before, first.before.turn) &&
    hasBishopPair(plies[plies.length - 1].after, loss.before.turn)
    ? claim('givesUpBishopPair', loss, [pieceOn(loss.before, target(loss.move))], upTo(line, loss))
    : undefined;
}

/** After `ply`, a recapture that only a pawn can make, the targets are doubled pawns of the mover's, and they stay so for the next two moves. */
export function doublesOwnPawns(line: Continuation): Claim<'doubledPawns'> | undefined {
  const { plies, first } = line;
  const doubledIn = (board: Board): Square[] => doubledPawns(board, first.before.turn);
  const old = doubledIn(first.before);
  return firstOf(plies.slice(0, 5), (ply, i) => {
    const kept = doubledIn(plies[Math.min(i + 4, plies.length - 1)].after);
    const added = doubledIn(ply.after).filter((square) => !old.includes(square) && kept.includes(square));
    const pawns = added.map((square) => pieceOn(ply.after, square));
    return (
      pawns.length === 2 &&
      capturesOn(ply.before, target(ply.move)).every((move) => movedRole(ply.before, move) === PAWN) &&
      added.includes(target(ply.move)) &&
      isPawnMove(ply) &&
      i > 0 &&
      recaptures(plies[i - 1], ply) &&
      !recaptures(ply, plies.at(i + 1)) &&
      claim('doubledPawns', ply, pawns, upTo(line, ply))
    );
  });
}

const GAINS_OF_TAKING_BACK: readonly Idea['kind'][] = [
  'develops',
  'fianchetto',
  'takesTowardsCentre',
  'takesCentralisingQueen',
  'centralises',
  'threatens',
  'chases',
  'freesBishop',
];

/** The move starts an even exchange, which the better line avoids, and `ply` takes back to good effect. */
export function helpfulTrade(
  { own, replies }: Continuation,
  better: Continuation,
): (Claim<'helpfulTrade'> & { readonly ideas: readonly Idea[] }) | undefined {
  const [{ ply, previous }] = own;
  const reply = replies.at(0);
  if (
    !reply ||
    !recaptures(ply, reply.ply) ||
    recaptures(previous, ply) ||
    capturedValue(ply) !== capturedValue(reply.ply)
  )
    return undefined;
  const { before, after } = reply.ply;
  // The queen may take on that square in the better line too, but with a knight still there to chase her.
  const isShared = hasMove(better, reply.ply) && movedPiece(reply.ply).role !== QUEEN;
  const isDoubling = doubledPawns(after, before.turn).length > doubledPawns(before, before.turn).length;
  if (isShared || isDoubling || isPlayedIn(better, ply)) return undefined;
  const ideas = ideasOf(reply).filter(({ kind }) => GAINS_OF_TAKING_BACK.includes(kind));
  return ideas.length > 0
    ? { ...claim('helpfulTrade', reply.ply, [], [ply, reply.ply]), ideas: mainIdeas(ideas) }
    : undefined;
}
