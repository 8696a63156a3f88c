import { type EvalSource, scoreFor, winningChance } from '../../chess/evaluation.js';
import { endOf, type Line, nextPly, type Ply } from '../../chess/line.js';
import { type Move, origin, target } from '../../chess/move.js';
import { capturedValue, isCapture, recaptures } from '../../chess/ply.js';
import type { Model } from '../../model/model.js';
import { sum } from '../../stats/describe.js';
import { threatsMadeBy } from '../explain/threats.js';
import { LIMITS, quickLoss } from '../judge.js';
import { type PlanMove, plansIn } from '../plans/plans.js';
import type { MoveChance } from '../player/chances.js';
import type { ExerciseKind } from './exercise.js';

/** What a shallow search takes for an exercise. */
export interface Candidate {
  readonly kind: ExerciseKind;
  readonly line: Line;
  /** The likeliest wrong move, or in a `natural` one the likeliest move. */
  readonly likely: Ply;
}

/** Earlier, the position is one that lessons and books are for. */
export const FIRST_PLY = 6;
export const WRONG_LOSS = 0.08;
const ERROR_LOSS = 0.1;
/** The winning chances within which a game is still a fight. */
const OPEN_GAME = { least: 0.25, most: 0.75 };
const MOST_RIGHT_CHANCE = 0.5;
const LEAST_CHANCE = { tempting: 0.1, natural: 0.3 };
const LEAST_PLAN_SHARE = 0.25;

export function isOpenGame(evals: EvalSource, { before }: Ply): boolean {
  const found = evals(before.key());
  const chance = found && winningChance(scoreFor('white', found.centipawns));
  return chance !== undefined && chance >= OPEN_GAME.least && chance <= OPEN_GAME.most;
}

/** That move, if it is a quiet one that strong players make in such positions. */
export function planMoveOf(model: Model, ply: Ply): PlanMove | undefined {
  const { before, move } = ply;
  if (isCapture(ply)) return undefined;
  return plansIn(model, before)[before.colourToMove].find(
    ({ from, to, share }) => share >= LEAST_PLAN_SHARE && from === origin(move) && to === target(move),
  );
}

/** `line` ends in the opponent's move. */
export function trickIn(model: Model, evals: EvalSource, line: Line, tempting: Ply): Candidate | undefined {
  const previous = line[line.length - 1];
  const best = evals(endOf(line).key())?.bestLine.at(0);
  if (best === undefined || (quickLoss(evals, tempting) ?? 0) < WRONG_LOSS || previous.after.inCheck)
    return undefined;
  const answer = nextPly(line, best);
  if (recaptures(previous, answer)) return undefined;
  const candidate = (kind: ExerciseKind): Candidate => ({ kind, line, likely: tempting });
  const reply = evals(tempting.after.key())?.bestLine.at(0);
  if (threatsMadeBy(previous).some(({ ply }) => ply.move === reply)) return candidate('defend');
  if (planMoveOf(model, answer)) return candidate('plan');
  return candidate((quickLoss(evals, previous) ?? 0) >= ERROR_LOSS ? 'punish' : 'safety');
}

/** `chances` are every move's, likeliest first. Only those whose positions have evals are known to be wrong. */
export function candidateIn(
  model: Model,
  evals: EvalSource,
  line: Line,
  chances: readonly MoveChance[],
): Candidate | undefined {
  const lossOf = (move: Move): number | undefined =>
    quickLoss(evals, { before: endOf(line), move, after: endOf(line).after(move) });
  const likeliest = nextPly(line, chances[0].move);
  const right = chances.filter(({ move }) => (lossOf(move) ?? 1) < LIMITS.mistake);
  const tempting = chances.find(
    ({ move, chance }) => chance >= LEAST_CHANCE.tempting && (lossOf(move) ?? 0) >= WRONG_LOSS,
  );
  if (tempting && sum(right.map(({ chance }) => chance)) <= MOST_RIGHT_CHANCE)
    return trickIn(model, evals, line, nextPly(line, tempting.move));
  // A pawn that is there for the taking looks like bait.
  const looksRisky =
    capturedValue(likeliest) === 1 && !recaptures(line.at(-1), likeliest) && !likeliest.before.inCheck;
  return looksRisky && chances[0].chance >= LEAST_CHANCE.natural && lossOf(likeliest.move) === 0
    ? { kind: 'natural', line, likely: likeliest }
    : undefined;
}
