import { round, sum } from '../../stats/describe.js';
import { range, rankBy } from '../../stats/group.js';
import { dot } from '../../stats/linear.js';
import { NODE_COUNT } from '../openings/node.js';
import type { OpeningCounts } from '../players/playerGame.js';
import type { FitnessModel } from './fitness.js';
import { nonHomogeneousMap } from './maps.js';

/** Complexity spans four orders of magnitude; its fourth root keeps rare games from ruling a mean. */
const ROOT = 1 / 4;
/** The rarest openings, holding this share of all games, earn one capped credit. */
const CAPPED_SHARE = 0.02;
/** The weight of who else plays an opening. It steadies fitness; more would weaken its link to rating. */
const COMPANY_WEIGHT = 0.15;
const COMPANY_MIN_GAMES = 5;
/** Below this many players, complexity is not shown, and company hardly counts. */
const THIN_PLAYERS = 10;

/** Mean 0 and deviation 1 over games. */
function standardise(values: readonly number[], shares: readonly number[]): number[] {
  const centre = dot(values, shares);
  const deviation = Math.sqrt(
    dot(
      values.map((value) => (value - centre) ** 2),
      shares,
    ),
  );
  return values.map((value) => (value - centre) / (deviation || 1));
}

function capRarest(complexity: Float64Array, shares: readonly number[]): number[] {
  let share = 0;
  const rarestFirst = rankBy(
    range(NODE_COUNT).filter((node) => shares[node] > 0),
    (node) => complexity[node],
  );
  const edge = rarestFirst.find((node) => {
    share += shares[node];
    return share >= CAPPED_SHARE;
  });
  const cap = complexity[edge ?? rarestFirst[0]];
  return Array.from(complexity, (value) => (Number.isNaN(value) ? cap : Math.min(value, cap)));
}

/** For each opening, how much credit its players earn in their other games. */
function companyOf(repertoires: readonly OpeningCounts[], credit: readonly number[]): number[] {
  const totals = new Float64Array(NODE_COUNT);
  const players = new Float64Array(NODE_COUNT);
  for (const openingCounts of repertoires) {
    const games = sum(openingCounts.values());
    if (games < COMPANY_MIN_GAMES) continue;
    const earned = sum(Array.from(openingCounts, ([node, count]) => count * credit[node]));
    for (const [node, count] of openingCounts) {
      totals[node] += (earned - count * credit[node]) / (games - count + COMPANY_MIN_GAMES);
      players[node]++;
    }
  }
  return Array.from(totals, (total, node) => total / (players[node] + THIN_PLAYERS));
}

export function fitCredit(
  repertoires: readonly OpeningCounts[],
): Pick<FitnessModel, 'complexity' | 'credit'> {
  const { complexity } = nonHomogeneousMap(repertoires, NODE_COUNT);
  const players = new Array<number>(NODE_COUNT).fill(0);
  const shares = new Array<number>(NODE_COUNT).fill(0);
  for (const openingCounts of repertoires) {
    const games = sum(openingCounts.values());
    for (const [node, count] of openingCounts) {
      players[node]++;
      shares[node] += count / games / repertoires.length;
    }
  }
  const capped = capRarest(complexity, shares);
  const own = standardise(
    capped.map((value) => value ** ROOT),
    shares,
  );
  const company = standardise(companyOf(repertoires, own), shares);
  const blend = own.map((value, node) => (1 - COMPANY_WEIGHT) * value + COMPANY_WEIGHT * company[node]);
  const typical = dot(capped, shares);
  return {
    complexity: Array.from(complexity, (value, node) =>
      players[node] < THIN_PLAYERS ? null : Number((value / typical).toPrecision(4)),
    ),
    credit: standardise(blend, shares).map((value) => round(value, 3)),
  };
}
