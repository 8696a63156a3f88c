import { COLOURS } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import { BLACK, WHITE } from '../../chess/piece.js';
import { plansIn } from '../../coach/plans/plans.js';
import { testPlans } from '../../model/eval/plans.js';
import { MODEL, type ModelScore, modelScoreOf } from '../../model/eval/scorecard.js';
import { PLAN_HORIZON, type PlanModel, seenBy } from '../../model/plans/plans.js';
import { moveCodeOf, sampleOf } from '../../model/plans/samples.js';
import { mean, sum } from '../../stats/describe.js';

const PLANNED_PLY = 20;
const LIKELIEST = 3;

/** A game must be this long to show what came of the plans. */
export const PLANNED_GAME_PLIES: number = PLANNED_PLY + 2 * PLAN_HORIZON;

interface PlanOutcome {
  /** How likely the model said that it was. */
  readonly share: number;
  readonly isMade: boolean;
  readonly isByThatPiece: boolean;
}

/** For each side, what came of the moves offered after move 10, likeliest first. */
export function planOutcomes(plans: PlanModel, moves: readonly Move[]): PlanOutcome[][] {
  const offered = plansIn({ plans }, boardAfter(moves.slice(0, PLANNED_PLY)));
  return ([WHITE, BLACK] as const).map((side, index) => {
    const { made } = sampleOf(moves, PLANNED_PLY, side, PLAN_HORIZON);
    return offered[COLOURS[index]].map(({ role, to, kind, share, from }) => {
      const route = made.get(moveCodeOf({ role, to: seenBy(side, to), isTrade: kind === 'trade' }));
      return { share, isMade: route !== undefined, isByThatPiece: route?.[0] === seenBy(side, from) };
    });
  });
}

/** A place that the model leaves empty counts as a miss. */
export function shareOfLikeliest(sides: readonly PlanOutcome[][], key: 'isMade' | 'isByThatPiece'): number {
  return mean(
    sides.map((side) => sum(side.slice(0, LIKELIEST).map((each) => Number(each[key]))) / LIKELIEST),
  );
}

export const PLAN_BASELINE = "each piece's usual moves";

/** Of strong players' games that are long enough. */
export function madePlanScores(plans: PlanModel, games: readonly (readonly Move[])[]): ModelScore[] {
  const tests = games.map((moves) => ({
    made: shareOfLikeliest(planOutcomes(plans, moves), 'isMade'),
    quiet: testPlans(plans, moves, PLANNED_PLY),
  }));
  const what = 'Of three plan moves named after move 10, those that strong players make within eight moves';
  return modelScoreOf('plans.made', what, tests, {
    [MODEL]: (some) => mean(some.map(({ made }) => made)),
    'Tabiya, without trades': (some) => mean(some.map(({ quiet }) => quiet.model)),
    [PLAN_BASELINE]: (some) => mean(some.map(({ quiet }) => quiet.baseline)),
  });
}
