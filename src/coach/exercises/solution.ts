import { type EvalSource, scoreFor, winningChance } from '../../chess/evaluation.js';
import { type Line, lineOf, nextPly, type Ply, pliesFrom } from '../../chess/line.js';
import { type Move, origin, target } from '../../chess/move.js';
import type { Model } from '../../model/model.js';
import type { Merit } from '../explain/explain.js';
import { type ExplainedMistake, meritsOf, objectionTo } from '../explain/judged.js';
import { Judge } from '../judge.js';
import { type PlanMove, plansIn } from '../plans/plans.js';
import type { Exercise } from './exercise.js';

export interface Reasons {
  readonly line: Line;
  readonly answer: Ply;
  readonly merits: readonly Merit[];
  /** Why the tempting move fails. */
  readonly trick: ExplainedMistake | undefined;
}

/** An exercise with its reasons, as far as their evals are there. */
export interface Solution extends Reasons {
  readonly exercise: Exercise;
  readonly plan: PlanMove | undefined;
  /** The engine's reply to the answer and the move after that, with the solver's winning chance. */
  readonly sequel: readonly Ply[];
  readonly chance: number | undefined;
}

export interface MarkedAnswer {
  readonly given: Ply;
  readonly isPassed: boolean;
  /** Of a move that passes. */
  readonly merits: readonly Merit[];
  /** Of one that does not. */
  readonly objection: ExplainedMistake | undefined;
}

const LEAST_PLAN_SHARE = 0.2;

/** That move, if it is a break, castling or a piece's move that strong players make in such positions. */
export function planMoveOf(model: Model, { before, move }: Ply): PlanMove | undefined {
  return plansIn(model, before)[before.colourToMove].find(
    ({ kind, from, to, share }) =>
      kind !== 'trade' &&
      kind !== 'pawn' &&
      share >= LEAST_PLAN_SHARE &&
      from === origin(move) &&
      to === target(move),
  );
}

export function solutionOf(
  evals: EvalSource,
  { moves, answer: move, tempting }: Pick<Exercise, 'moves' | 'answer' | 'tempting'>,
): Reasons {
  const judge = new Judge({ modelEvals: () => undefined, engineEvals: evals, strongMoves: () => [] });
  const line = lineOf(moves);
  const answer = nextPly(line, move);
  return {
    line,
    answer,
    merits: meritsOf(judge, line.at(-1), answer),
    trick:
      tempting === undefined ? undefined : objectionTo(judge, line.at(-1), nextPly(line, tempting), answer),
  };
}

export function withSolution(model: Model, evals: EvalSource, exercise: Exercise): Solution {
  const reasons = solutionOf(evals, exercise);
  const { before, after, move, index } = reasons.answer;
  const found = evals(before.key());
  const isBest = found?.bestLine.at(0) === move;
  return {
    ...reasons,
    sequel: isBest ? pliesFrom(after, index + 1, found.bestLine.slice(1, 3)) : [],
    chance: found && winningChance(scoreFor(before.colourToMove, found.centipawns)),
    exercise,
    plan: exercise.kind === 'plan' ? planMoveOf(model, reasons.answer) : undefined,
  };
}

/** The moves that a solver has to see: as far as the gain is plain, or else the answer alone. */
export function movesToSee({ answer, merits }: Reasons): readonly Ply[] {
  const proof = merits.find((merit) => 'won' in merit)?.proof ?? [];
  const from = proof.findIndex(({ index }) => index === answer.index);
  return from < 0 ? [answer] : proof.slice(from);
}

/** Any move that the judge finds sound passes, but for the tempting one. */
export function markAnswer(
  judge: Judge,
  { exercise, line, answer, merits, trick }: Solution,
  move: Move,
): MarkedAnswer {
  if (move === answer.move) return { given: answer, isPassed: true, merits, objection: undefined };
  const given = nextPly(line, move);
  if (move === exercise.tempting) return { given, isPassed: false, merits: [], objection: trick };
  return judge.isSound(given)
    ? { given, isPassed: true, merits: meritsOf(judge, line.at(-1), given), objection: undefined }
    : { given, isPassed: false, merits: [], objection: objectionTo(judge, line.at(-1), given, answer) };
}
