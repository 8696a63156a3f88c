import { type Ending, endingOf } from '../../chess/ending.js';
import { type EvalSource, scoreFor, winningChance } from '../../chess/evaluation.js';
import { endOf, type Line, lineOf, makePly, type Ply, pliesBy } from '../../chess/line.js';
import { target } from '../../chess/move.js';
import { movedPiece } from '../../chess/ply.js';
import { rankBy } from '../../stats/group.js';
import type { Merit } from '../explain/explain.js';
import { quickLoss } from '../judge.js';
import { likeliestPlan } from '../plans/checked.js';
import { hasPlans } from '../plans/planCard.js';
import type { PlanMove } from '../plans/plans.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { checkMove, type Mistake } from '../repertoire/correction.js';
import { type SparringGame, triesAt } from './game.js';
import { isSound, leavesSomething, quickMerits, SUSPECT_LOSS } from './remarks.js';

export interface SparringSummary {
  readonly ending: Ending | undefined;
  /** The member's winning chance at the end. */
  readonly chance: number | undefined;
  /** Of the member's moves that the engine has seen, at their first try. */
  readonly moves: { readonly judged: number; readonly sound: number };
  /** The times that there was something on the board, and that they saw it at their first try. */
  readonly alerts: { readonly all: number; readonly seen: number };
  /** Their answer to the opponent's worst move, if they found one. */
  readonly best: { readonly ply: Ply; readonly merits: readonly Merit[] } | undefined;
  /** Their costliest mistake, even if it was taken back. */
  readonly moment: Mistake | undefined;
  readonly plan: readonly { readonly move: PlanMove; readonly isMade: boolean }[];
}

/** In a game from the first move, the plan is that of the position after move 6. */
const PLAN_PLY = 12;
/** With fewer moves there was no time for one. */
const LEAST_PLAN_MOVES = 4;

/** The member's moves, and then those that they took back. */
export function triedPlies({ colour, fromPly, takenBack }: SparringGame, line: Line): Ply[] {
  return [
    ...pliesBy(colour, line.slice(fromPly)),
    ...takenBack.map(({ index, move }) => makePly(endOf(line.slice(0, index)), index, move)),
  ];
}

function planIn(
  { model }: CoachedPlayer,
  { colour, fromPly }: SparringGame,
  line: Line,
): SparringSummary['plan'] {
  const from = Math.max(fromPly, PLAN_PLY);
  const board = endOf(line.slice(0, from));
  const own = pliesBy(colour, line.slice(from));
  if (own.length < LEAST_PLAN_MOVES || !hasPlans(board)) return [];
  return likeliestPlan(model, board, colour).map((move) => ({
    move,
    isMade: own.some((ply) => movedPiece(ply).role === move.role && target(ply.move) === move.to),
  }));
}

export function sparringSummary(
  player: CoachedPlayer,
  evals: EvalSource,
  game: SparringGame,
): SparringSummary {
  const line = lineOf(game.moves);
  const lossOf = (ply: Ply): number => quickLoss(evals, ply) ?? 0;
  const judged = pliesBy(game.colour, line.slice(game.fromPly)).filter(
    (ply) => quickLoss(evals, ply) !== undefined,
  );
  const isRight = (ply: Ply): boolean => isSound(evals, ply) && triesAt(game, ply.index) === 0;
  const alerts = judged.filter(({ index }) => index > 0 && leavesSomething(evals, line[index - 1]));
  const best = rankBy(alerts.filter(isRight), ({ index }) => lossOf(line[index - 1]))
    .map((ply) => ({ ply, merits: quickMerits(evals, line[ply.index - 1], ply) }))
    .find(({ merits }) => merits.length > 0);
  const suspects = rankBy(triedPlies(game, line), lossOf).filter((ply) => lossOf(ply) >= SUSPECT_LOSS.own);
  const atEnd = evals(endOf(line).key());
  return {
    ending: endingOf(line),
    chance: atEnd && winningChance(scoreFor(game.colour, atEnd.centipawns)),
    moves: { judged: judged.length, sound: judged.filter(isRight).length },
    alerts: { all: alerts.length, seen: alerts.filter(isRight).length },
    best,
    moment: player.judge
      .firstConfirmed(suspects, 1, (ply) => checkMove(player, line.slice(0, ply.index), ply))
      .at(0),
    plan: planIn(player, game, line),
  };
}
