import { roleOf, sideOf } from '../../chess/piece.js';
import type { Square } from '../../chess/square.js';
import { round, sum } from '../../stats/describe.js';
import { groupBy, rankBy } from '../../stats/group.js';
import { type PlannedMove, seenBy } from './plans.js';
import { decodeMove, type MoveCode, type PlanSample } from './samples.js';

/** The fit's time grows with this, and rarer moves would hardly ever be among a side's likeliest. */
const MOST_MOVES = 192;
const MOST_STEPS = 3;
const LEAST_ROUTE = { samples: 5, share: 0.002 };

export type CountedMove = Omit<PlannedMove, 'bias' | 'weights'> & { readonly share: number };

interface RouteCount {
  readonly code: MoveCode;
  readonly squares: readonly Square[];
  samples: number;
}

/** The commonest moves, each with the routes by which pieces arrive at it. */
export function countMoves(samples: Iterable<PlanSample>): CountedMove[] {
  const standing = new Int32Array(8 * 64);
  const counts = new Map<string, RouteCount>();
  let size = 0;
  for (const { board, side, made } of samples) {
    size++;
    board.squares.forEach((piece, square) => {
      if (sideOf(piece) === side) standing[roleOf(piece) * 64 + seenBy(side, square)]++;
    });
    for (const [code, squares] of made) {
      if (squares.length > MOST_STEPS + 1 || new Set(squares).size < squares.length) continue;
      const key = `${code} ${squares}`;
      const count = counts.get(key) ?? { code, squares, samples: 0 };
      count.samples++;
      counts.set(key, count);
    }
  }
  const moves = Array.from(
    groupBy(counts.values(), ({ code }) => code),
    ([code, routes]): CountedMove => {
      const move = decodeMove(code);
      return {
        ...move,
        share: sum(routes.map((route) => route.samples)) / size,
        routes: routes
          .filter((route) => route.samples >= LEAST_ROUTE.samples)
          .map((route) => ({
            squares: [...route.squares],
            share: round(route.samples / standing[move.role * 64 + route.squares[0]], 4),
          }))
          .filter(({ share }) => share >= LEAST_ROUTE.share),
      };
    },
  );
  return rankBy(moves, ({ share }) => share).slice(0, MOST_MOVES);
}
