import { loadMember } from '../app/member.js';
import { explainAgain, tryMistake, tryMove } from '../app/training/attempt.js';
import { Failure } from '../base/problem.js';
import { parsePositionCode } from '../chess/positionCode.js';
import { STAGES } from '../coach/training/attempt.js';
import { ATTEMPT_ACTIONS, attemptReply } from '../view/replies/attempt.js';
import { playedOutReply } from '../view/replies/playedOut.js';
import type { Reply } from '../view/reply.js';
import type { Context } from './command.js';

export function isAttemptAction(action: string): boolean {
  return Object.values(ATTEMPT_ACTIONS).some((each) => each === action);
}

/** `place` is the stage of an attempt, or the step of a line that is played out. */
export async function pressOnAttempt(
  { services, interaction }: Context,
  [action, code = '', place, move]: readonly string[],
): Promise<Reply> {
  const moves = parsePositionCode(code);
  if (!moves) throw new Failure({ kind: 'commandGone' });
  const member = loadMember(services, interaction.user.id);
  if (action === ATTEMPT_ACTIONS.playOut)
    return playedOutReply(await explainAgain(services, member, moves), Number(place) || 0);
  const stage = STAGES.find((each) => each === place);
  if (!stage) return attemptReply(await tryMistake(services, member, moves));
  return attemptReply(
    await tryMove(services, member, moves, stage, action === ATTEMPT_ACTIONS.type ? move : Number(move)),
  );
}
