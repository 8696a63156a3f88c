import type { Board } from '../../chess/board.js';
import { makePly, type Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import type { TwoMoves } from '../../chess/positionCode.js';
import type { Merit } from '../explain/explain.js';
import { type ExplainedMistake, meritsOf, objectionTo, withExplanation } from '../explain/judged.js';
import { isKnown } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';

/** A member tries a mistake's position: first from the other side, and then from their own. */
export const STAGES = ['punish', 'improve'] as const;

export type Stage = (typeof STAGES)[number];

interface Asked {
  readonly stage: Stage;
  /** The move on the board, if that is known. */
  readonly previous: Ply | undefined;
  readonly answer: Ply;
}

export interface Tried extends Asked {
  readonly given: Ply;
  /** It is the answer, or as good. */
  readonly isPassed: boolean;
  /** Of another move that passes. */
  readonly merits: readonly Merit[];
  /** Why the given move is bad, if it is. */
  readonly objection: ExplainedMistake | undefined;
}

/** What is shown next: the answer to one stage, the question of the next, or both. */
export interface Attempt {
  readonly mistake: ExplainedMistake;
  readonly tried?: Tried;
  readonly question?: Asked;
}

/** Nothing while its evals are lacking. */
export function mistakeIn({ judge }: CoachedPlayer, moves: TwoMoves): ExplainedMistake | undefined {
  const judgement = judge.judge(moves.played);
  return isKnown(judgement) ? withExplanation(judge, moves.previous, { ...moves, judgement }) : undefined;
}

/** The reply is asked for only where it is the reason's point. */
function hasPunishment({ explanation, engineLines }: ExplainedMistake): boolean {
  return explanation().faults.some(({ ply }) => ply === engineLines.played.at(1));
}

function askedAt(stage: Stage, { played, better, engineLines }: ExplainedMistake): Asked {
  const reply = engineLines.played.at(1);
  return stage === 'punish' && reply
    ? { stage, previous: played, answer: reply }
    : { stage: 'improve', previous: engineLines.previous, answer: better };
}

export function startAttempt(mistake: ExplainedMistake): Attempt {
  return { mistake, question: askedAt(hasPunishment(mistake) ? 'punish' : 'improve', mistake) };
}

export function boardAt(stage: Stage, { played }: TwoMoves): Board {
  return stage === 'punish' ? played.after : played.before;
}

export function answerAttempt(
  player: CoachedPlayer,
  mistake: ExplainedMistake,
  stage: Stage,
  move: Move,
): Attempt {
  const { judge } = player;
  const asked = askedAt(stage, mistake);
  const { previous, answer } = asked;
  const given = move === answer.move ? answer : makePly(answer.before, answer.index, move);
  const judgement = given === answer ? undefined : judge.judge(given);
  const isPassed = !judgement || judgement.verdict === 'sound';
  const objection = isPassed ? undefined : objectionTo(judge, previous, given, answer);
  return {
    mistake,
    tried: { ...asked, given, isPassed, merits: isPassed ? meritsOf(judge, previous, given) : [], objection },
    question: asked.stage === 'punish' ? askedAt('improve', mistake) : undefined,
  };
}
