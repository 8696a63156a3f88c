import { pieceOn, targetsOf } from '../../../chess/attacks.js';
import { exchangeValue } from '../../../chess/exchange.js';
import { legalMoves } from '../../../chess/legalMoves.js';
import { origin, target } from '../../../chess/move.js';
import { PAWN } from '../../../chess/piece.js';
import { CENTRE, filesFromCentre } from '../../../chess/placement.js';
import { type Continuation, isPlayedIn, upTo } from '../alternatives.js';
import { type Claim, claim, firstOf } from '../claim.js';
import { isPawnPush, pawnPush } from '../ideas/centre.js';

/** The target is the enemy pawn that the mover's pawn faced, and now passes. The better line never does that. */
export function releasesTension(
  { first }: Continuation,
  better: Continuation,
): Claim<'releasesTension'> | undefined {
  const { before, move } = first;
  if (!isPawnPush(first) || filesFromCentre(origin(move)) > 1 || isPlayedIn(better, first)) return undefined;
  const faced = targetsOf(before, origin(move))
    .map((square) => pieceOn(before, square))
    .find(({ role }) => role === PAWN);
  return faced && claim('releasesTension', first, [faced]);
}

/** `ply` pushes a pawn to a centre square. The better line has no use for the played move, and stops a mere advance. */
export function allowsPush(
  played: Continuation,
  better: Continuation,
): Claim<'allowsBreak' | 'givesUpCentre'> | undefined {
  const push = firstOf(
    played.replies.slice(0, 2),
    (reply) => CENTRE.includes(target(reply.ply.move)) && pawnPush(reply),
  );
  if (!push) return undefined;
  const { move } = push.ply;
  const { after } = better.first;
  const isStopped = !legalMoves(after).includes(move) || exchangeValue(after, move) < 0;
  if (isPlayedIn(better, played.first) || (push.kind === 'gainsSpace' && !isStopped)) return undefined;
  return {
    ...push,
    kind: push.kind === 'centreBreak' ? 'allowsBreak' : 'givesUpCentre',
    proof: upTo(played, push.ply),
  };
}
