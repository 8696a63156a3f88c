import { type EvalSource, scoreFor, winningChance } from '../../chess/evaluation.js';
import { endOf, type Line, movesOf, nextPly, type Ply } from '../../chess/line.js';
import { capturedValue, recaptures } from '../../chess/ply.js';
import type { Model } from '../../model/model.js';
import { sum } from '../../stats/describe.js';
import type { Merit } from '../explain/explain.js';
import { type Skill, skillOf } from '../explain/skill.js';
import { LIMITS, quickLoss } from '../judge.js';
import type { MoveShare } from '../player/humanMoves.js';
import { difficultyOf } from './difficulty.js';
import type { Exercise, ExerciseKind } from './exercise.js';
import { movesToSee, planMoveOf, type Reasons, solutionOf } from './solution.js';

/** A position that may make an exercise. `line` ends in the opponent's move. */
export interface ExerciseCandidate {
  readonly line: Line;
  /** What a player would probably do. */
  readonly likely: Ply;
  /** By the screening search, the opponent's move was a mistake. */
  readonly followsError: boolean;
}

/** Earlier, the position is one that lessons and books are for. */
export const FIRST_PLY = 6;
/** A move that fewer players make tempts nobody. */
export const LEAST_SHARE = 0.1;
const LEAST_NATURAL_SHARE = 0.3;
const MOST_RIGHT_SHARE = 0.6;
const LOSS = { wrong: 0.09, error: 0.1 };
/** The winning chances within which a game is still a fight. */
const UNDECIDED = { least: 0.2, most: 0.8 };
const FIRST_PLAN_PLY = 9;

export function isUndecided(evals: EvalSource, { before }: Ply): boolean {
  const found = evals(before.key());
  const chance = found && winningChance(scoreFor('white', found.centipawns));
  return chance !== undefined && chance >= UNDECIDED.least && chance <= UNDECIDED.most;
}

export function candidateWith(evals: EvalSource, line: Line, likely: Ply): ExerciseCandidate {
  return { line, likely, followsError: (quickLoss(evals, line[line.length - 1]) ?? 0) >= LOSS.error };
}

export function isWrong(evals: EvalSource, ply: Ply): boolean {
  return (quickLoss(evals, ply) ?? 0) >= LOSS.wrong;
}

/** Of those moves, the ones that are known to be sound. */
export function soundAmong(evals: EvalSource, line: Line, shares: readonly MoveShare[]): MoveShare[] {
  const before = endOf(line);
  return shares.filter(
    ({ move }) => (quickLoss(evals, { before, move, after: before.after(move) }) ?? 1) < LIMITS.mistake,
  );
}

/** Where most players go wrong, or else where the likeliest move takes a pawn that looks like bait. */
export function candidateIn(
  evals: EvalSource,
  line: Line,
  shares: readonly MoveShare[],
): ExerciseCandidate | undefined {
  const likely = shares.filter(({ share }) => share >= LEAST_SHARE).map(({ move }) => nextPly(line, move));
  const tempting = likely.find((ply) => isWrong(evals, ply));
  if (tempting) {
    const right = sum(soundAmong(evals, line, shares).map(({ share }) => share));
    return right <= MOST_RIGHT_SHARE ? candidateWith(evals, line, tempting) : undefined;
  }
  const isBait = shares[0].share >= LEAST_NATURAL_SHARE && capturedValue(likely[0]) === 1;
  return isBait ? candidateWith(evals, line, likely[0]) : undefined;
}

const TACTICAL_MERITS: readonly Merit['kind'][] = [
  'mates',
  'winsMaterial',
  'forks',
  'escapes',
  'defends',
  'stopsThreat',
];

/** An answer that gives up material, wins it or saves it is found by calculation, and not by knowing a plan. */
function isQuiet({ merits, trick }: Reasons): boolean {
  return !trick?.explanation().cost && !merits.some(({ kind }) => TACTICAL_MERITS.includes(kind));
}

function kindOf(
  skill: Skill | undefined,
  { followsError }: ExerciseCandidate,
  isPlan: boolean,
): ExerciseKind | undefined {
  if (skill === 'punishing') return followsError ? 'punish' : undefined;
  if (skill === 'threats') return 'defend';
  if (skill === 'hanging' || skill === 'tactics') return 'safety';
  return isPlan ? 'plan' : undefined;
}

/** What those evals make of it. Nothing unless there is a reason to show, for the answer and against a tempting move. */
export function exerciseBy(
  model: Model,
  evals: EvalSource,
  candidate: ExerciseCandidate,
): Omit<Exercise, 'isFromGame'> | undefined {
  const { line, likely } = candidate;
  const answer = evals(likely.before.key())?.bestLine.at(0);
  if (answer === undefined || likely.before.inCheck || recaptures(line.at(-1), nextPly(line, answer)))
    return undefined;
  const tempting = answer === likely.move ? undefined : likely.move;
  if (tempting === undefined ? capturedValue(likely) !== 1 : !isWrong(evals, likely)) return undefined;
  const asked = { moves: movesOf(line), answer, tempting };
  const solution = solutionOf(evals, asked);
  const fault = solution.trick?.explanation().faults.at(0);
  const skill = fault && skillOf(fault);
  const isPlan =
    line.length >= FIRST_PLAN_PLY && isQuiet(solution) && planMoveOf(model, solution.answer) !== undefined;
  const kind = tempting === undefined ? 'natural' : fault && kindOf(skill, candidate, isPlan);
  return kind && solution.merits.length > 0
    ? { ...asked, kind, skill, rating: difficultyOf(model, asked.moves, movesToSee(solution)) }
    : undefined;
}
