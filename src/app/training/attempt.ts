import { Failure } from '../../base/problem.js';
import type { TwoMoves } from '../../chess/positionCode.js';
import { givenMove } from '../../chess/typedMove.js';
import type { ExplainedMistake } from '../../coach/explain/judged.js';
import {
  type Attempt,
  answerAttempt,
  boardAt,
  mistakeIn,
  type Stage,
  startAttempt,
} from '../../coach/training/attempt.js';
import type { Member } from '../member.js';
import { type Analysis, judged } from '../reports/analysis.js';

/** Its evals are stored, unless the host's limit has pushed them out since the button was made. */
export async function explainAgain(
  analysis: Analysis,
  member: Member,
  moves: TwoMoves,
): Promise<ExplainedMistake> {
  const mistake = await judged(analysis, member, () => mistakeIn(member, moves));
  if (!mistake) throw new Failure({ kind: 'commandGone' });
  return mistake;
}

export async function tryMistake(analysis: Analysis, member: Member, moves: TwoMoves): Promise<Attempt> {
  return startAttempt(await explainAgain(analysis, member, moves));
}

/** `given` is a button's move, or what was typed. */
export async function tryMove(
  analysis: Analysis,
  member: Member,
  moves: TwoMoves,
  stage: Stage,
  given: number | string,
): Promise<Attempt> {
  const board = boardAt(stage, moves);
  const move = givenMove(board, given);
  if (move === undefined) throw new Failure({ kind: 'commandGone' });
  const mistake = await explainAgain(analysis, member, moves);
  return judged(analysis, member, () => answerAttempt(member, mistake, stage, move));
}
