import type { NetworkLink } from '../../coach/openings/neighbourhood.js';
import { clamp } from '../../stats/describe.js';
import { range, rankBy } from '../../stats/group.js';
import { seededRandom } from '../../stats/random.js';
import { WIDTH } from './svg.js';

export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** A spot has this much room for a dot, a move above it and a name under it, so no name can cover another or a dot. */
export const CELL = { width: 290, height: 180 };
/** A link that passes a spot nearer than this would seem to end there, or cross its name. */
const CLEARANCE = 75;
const NAME_BELOW = 35;
/** In pixels of a link's length. */
const COST_OF_PASSING = 450;
const SHUFFLES = 6;

/** Rows of three and of two in turn, with a spare spot or more. */
function spotsFor(count: number, top: number): Spot[] {
  const spots: Spot[] = [];
  for (let row = 0; spots.length <= count; row++) {
    const columns = row % 2 === 0 ? [-1, 0, 1] : [-0.5, 0.5];
    spots.push(
      ...columns.map((column) => ({ x: WIDTH / 2 + column * CELL.width, y: top + row * CELL.height })),
    );
  }
  return spots;
}

function distanceToSegment(point: Spot, from: Spot, to: Spot): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = clamp(((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx ** 2 + dy ** 2), 0, 1);
  return Math.hypot(from.x + along * dx - point.x, from.y + along * dy - point.y);
}

function costOfLink(spots: readonly Spot[], from: Spot, to: Spot): number {
  if (from === to) return 0;
  const passed = spots.filter(
    (spot) =>
      spot !== from &&
      spot !== to &&
      distanceToSegment({ x: spot.x, y: spot.y + NAME_BELOW }, from, to) < CLEARANCE,
  );
  return Math.hypot(to.x - from.x, to.y - from.y) + COST_OF_PASSING * passed.length;
}

/** Swaps two places for as long as that lowers the cost. */
function improved(start: readonly number[], costOf: (places: readonly number[]) => number): number[] {
  const places = [...start];
  const swap = (a: number, b: number): void => {
    [places[a], places[b]] = [places[b], places[a]];
  };
  for (let cost = costOf(places), before = Number.POSITIVE_INFINITY; cost < before; ) {
    before = cost;
    for (const a of places.keys()) {
      for (let b = 0; b < a; b++) {
        swap(a, b);
        const swapped = costOf(places);
        if (swapped < cost) cost = swapped;
        else swap(a, b);
      }
    }
  }
  return places;
}

/** A spot for each dot, with short and clear links, and the first dots towards the top. A force layout would let names collide. */
export function placeOnLattice(count: number, links: readonly NetworkLink[], top: number): Spot[] {
  const spots = spotsFor(count, top);
  const costs = spots.map((from) => spots.map((to) => costOfLink(spots, from, to)));
  const costOf = (places: readonly number[]): number => {
    let cost = 0;
    for (const [from, to] of links) cost += costs[places[from]][places[to]];
    for (let dot = 0; dot < count; dot++) cost += spots[places[dot]].y / (2 + dot);
    return cost;
  };
  const random = seededRandom(1);
  const tries = range(SHUFFLES).map(() => improved(rankBy(range(spots.length), random), costOf));
  const [best] = rankBy(tries, (places) => -costOf(places));
  return best.slice(0, count).map((place) => spots[place]);
}
