import type { Move } from '../../chess/move.js';
import { BLACK, WHITE } from '../../chess/piece.js';
import { playerId } from '../../games/game.js';
import { mean, sum } from '../../stats/describe.js';
import { range, rankBy } from '../../stats/group.js';
import { hashText } from '../../stats/random.js';
import { FOLDS } from '../corpus/filters.js';
import { filterTable, type GameTable, NOBODY, playerGameAt, TABLE_PLIES } from '../corpus/table.js';
import { fitPlans } from '../plans/fit.js';
import { PLAN_HORIZON, type PlanModel, planShares, routesOn } from '../plans/plans.js';
import { moveCodeOf, sampleOf, strongGames } from '../plans/samples.js';
import { MODEL, type ModelScore, modelScoreOf } from './scorecard.js';

const LIKELIEST = 3;
const MOST_TESTED_GAMES = 5000;
const FOLD_SEED = 2;
/** The last position of which the table holds the whole horizon. */
const TESTED_PLY = TABLE_PLIES - 2 * PLAN_HORIZON;

/** The share of both sides' three likeliest quiet moves that one game went on to make. */
interface PlanTest {
  readonly model: number;
  /** Choosing them by how often a piece on its square makes them, whatever else is on the board. */
  readonly baseline: number;
}

export function testPlans(plans: PlanModel, moves: ArrayLike<Move>, ply: number): PlanTest {
  const sides = ([WHITE, BLACK] as const).map((side): PlanTest => {
    const { board, made } = sampleOf(moves, ply, side, PLAN_HORIZON);
    const routeShares = plans.moves.map((move) => sum(routesOn(board, side, move).map(({ share }) => share)));
    const quiet = range(plans.moves.length).filter((at) => !plans.moves[at].isTrade && routeShares[at] > 0);
    const madeOf = (shares: readonly number[]): number =>
      rankBy(quiet, (at) => shares[at])
        .slice(0, LIKELIEST)
        .filter((at) => made.has(moveCodeOf(plans.moves[at]))).length / LIKELIEST;
    return { model: madeOf(planShares(plans, board, side)), baseline: madeOf(routeShares) };
  });
  return {
    model: mean(sides.map(({ model }) => model)),
    baseline: mean(sides.map(({ baseline }) => baseline)),
  };
}

export function planScores(plans: PlanModel | undefined, table: GameTable): ModelScore[] {
  if (!plans) return [];
  const strong = strongGames(table);
  const whole = range(strong.size).filter(
    (row) => playerGameAt(strong, row, 'white').moves.length === TABLE_PLIES,
  );
  const stride = Math.ceil(whole.length / MOST_TESTED_GAMES);
  const tests = whole
    .filter((_, index) => index % stride === 0)
    .map((row) => testPlans(plans, playerGameAt(strong, row, 'white').moves, TESTED_PLY));
  return modelScoreOf(
    'plans.moves',
    'Three likeliest plan moves after move 8, share made within eight',
    tests,
    {
      [MODEL]: (games) => mean(games.map(({ model }) => model)),
      'each piece by its square alone': (games) => mean(games.map(({ baseline }) => baseline)),
    },
  ).map((score) => ({ ...score, unit: 'game' }));
}

/** Refits without the games of a fifth of the players, and scores on those. One fifth is thousands of games. */
export function validatePlans(table: GameTable): ModelScore[] {
  const isInFold = table.names.map((name) => hashText(playerId(name), FOLD_SEED) % FOLDS === 0);
  const isHeldOut = (row: number): boolean =>
    [table.players[2 * row], table.players[2 * row + 1]].some(
      (player) => player !== NOBODY && isInFold[player],
    );
  return planScores(fitPlans(filterTable(table, (row) => !isHeldOut(row))), filterTable(table, isHeldOut));
}
