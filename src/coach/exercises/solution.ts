import { type Line, lineOf, movesOf, nextPly, type Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import type { Merit } from '../explain/explain.js';
import { type ExplainedMistake, engineLine, meritsOf, withExplanation } from '../explain/judged.js';
import { type Skill, skillOf } from '../explain/skill.js';
import { isError, isKnown, lossOf } from '../judge.js';
import type { PlanMove } from '../plans/plans.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type Candidate, planMoveOf, WRONG_LOSS } from './candidate.js';
import { difficultyOf } from './difficulty.js';
import type { Exercise, ExerciseKind } from './exercise.js';

/** An exercise with its reasons, as far as their evals are there. */
export interface Solution {
  readonly exercise: Exercise;
  readonly line: Line;
  readonly answer: Ply;
  readonly merits: readonly Merit[];
  /** Why the tempting move fails. */
  readonly trick: ExplainedMistake | undefined;
  readonly plan: PlanMove | undefined;
}

export interface MarkedAnswer {
  readonly given: Ply;
  readonly isPassed: boolean;
  /** Of a move that passes. */
  readonly merits: readonly Merit[];
  /** Of one that does not. */
  readonly objection: ExplainedMistake | undefined;
}

/** Whether the reason against the tempting move is the one that the question promises. */
const FITS: Record<Exclude<ExerciseKind, 'natural'>, (skill: Skill) => boolean> = {
  punish: (skill) => skill === 'punishing',
  defend: (skill) => skill === 'threats',
  safety: (skill) => skill === 'hanging' || skill === 'tactics',
  plan: (skill) => !['punishing', 'threats', 'hanging'].includes(skill),
};

function objectionTo(
  { judge }: CoachedPlayer,
  line: Line,
  played: Ply,
  better: Ply,
): ExplainedMistake | undefined {
  const judgement = judge.judge(played);
  return isKnown(judgement) && isError(judgement)
    ? withExplanation(judge, line.at(-1), { played, better, judgement })
    : undefined;
}

function solutionOf(
  player: CoachedPlayer,
  exercise: Pick<Exercise, 'kind' | 'moves' | 'answer' | 'tempting'>,
): Omit<Solution, 'exercise'> {
  const line = lineOf(exercise.moves);
  const answer = nextPly(line, exercise.answer);
  const { tempting } = exercise;
  // Asking for the line has it searched, and the merits then rest on it.
  engineLine(player.judge, answer);
  return {
    line,
    answer,
    merits: meritsOf(player.judge, line.at(-1), answer),
    trick: tempting === undefined ? undefined : objectionTo(player, line, nextPly(line, tempting), answer),
    plan: exercise.kind === 'plan' ? planMoveOf(player.model, answer) : undefined,
  };
}

/** The moves that a solver has to see: as far as the last that wins something, or else the answer alone. */
function movesToSee({ answer, merits }: Omit<Solution, 'exercise'>): readonly Ply[] {
  const proof = merits.find((merit) => 'won' in merit)?.proof ?? [];
  const from = proof.findIndex(({ index }) => index === answer.index);
  return from < 0 ? [answer] : proof.slice(from);
}

/** Nothing unless the judge, too, has `answer` for best, and there is a reason to show. */
export function confirmed(
  player: CoachedPlayer,
  { kind, line, likely }: Candidate,
  answer: Move,
): Omit<Exercise, 'isFromGame'> | undefined {
  const { judge, model, repertoire } = player;
  const { before } = likely;
  // Every screen names one move, so an exercise has no other than the repertoire's.
  if (
    judge.bestMoves(before).at(0) !== answer ||
    judge.tentatively(() => repertoire.moveAt(before)) !== answer
  )
    return undefined;
  const asked = {
    kind,
    moves: movesOf(line),
    answer,
    tempting: kind === 'natural' ? undefined : likely.move,
  };
  const solution = solutionOf(player, asked);
  const { trick, merits, plan } = solution;
  const fault = trick?.explanation().faults.at(0);
  const skill = fault && skillOf(fault);
  const isClear =
    kind === 'natural'
      ? answer === likely.move
      : trick &&
        skill &&
        lossOf(trick.judgement) >= WRONG_LOSS &&
        FITS[kind](skill) &&
        (kind !== 'plan' || plan);
  return isClear && merits.length > 0
    ? { ...asked, skill, rating: difficultyOf(model, asked.moves, movesToSee(solution)) }
    : undefined;
}

export function markAnswer(
  player: CoachedPlayer,
  { line, answer, merits }: Solution,
  move: Move,
): MarkedAnswer {
  if (move === answer.move) return { given: answer, isPassed: true, merits, objection: undefined };
  const given = nextPly(line, move);
  const isPassed = player.judge.isSound(given);
  return {
    given,
    isPassed,
    merits: isPassed ? meritsOf(player.judge, line.at(-1), given) : [],
    objection: isPassed ? undefined : objectionTo(player, line, given, answer),
  };
}

export function withSolution(player: CoachedPlayer, exercise: Exercise): Solution {
  return { exercise, ...solutionOf(player, exercise) };
}
