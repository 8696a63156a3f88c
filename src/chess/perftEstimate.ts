import { mean, variance } from '../stats/describe.js';
import { range } from '../stats/group.js';
import type { Random } from '../stats/random.js';
import { Board } from './board.js';
import { MAX_MOVES, writeLegalMoves } from './legalMoves.js';
import { moveArray } from './move.js';

export interface PerftEstimate {
  readonly ply: number;
  readonly nodes: number;
  readonly standardError: number;
  /** Over the ply before; null once no game is that long. */
  readonly ratio: number | null;
}

interface Effort {
  /** Independent runs, whose spread gives the standard error. */
  readonly runs: number;
  /** Positions kept at each ply of a run. */
  readonly width: number;
}

/** A standard error of about half a percent at ply 20. */
const EFFORT: Effort = { runs: 130, width: 1000 };

/**
 * An unbiased count for each ply. The tree is pruned to its width at every ply, with the same chance for
 * each child: evenly spaced picks from a random start, which spread better than independent ones.
 */
function prunedCounts(
  start: Board,
  plies: number,
  [first, second]: readonly Board[][],
  random: Random,
): number[] {
  let layer = first;
  let spare = second;
  let size = 1;
  let nodes = 1;
  layer[0].copyFrom(start);
  const moves = moveArray(MAX_MOVES * first.length);
  const ends = new Int32Array(first.length);
  return range(plies).map(() => {
    let children = 0;
    for (let parent = 0; parent < size; parent++)
      children = ends[parent] = writeLegalMoves(layer[parent], moves, children);
    nodes *= children / (size || 1);
    const spacing = Math.max(1, children / spare.length);
    size = 0;
    for (let pick = random() * spacing, parent = 0; pick < children && size < spare.length; pick += spacing) {
      while (ends[parent] <= pick) parent++;
      spare[size++].copyFrom(layer[parent]).play(moves[Math.floor(pick)]);
    }
    [layer, spare] = [spare, layer];
    return nodes;
  });
}

/** The number of games of each length from 1 to `plies`. */
export function estimateGames(
  start: Board,
  plies: number,
  random: Random,
  { runs, width }: Effort = EFFORT,
): PerftEstimate[] {
  const layers = range(2).map(() => range(width).map(() => new Board()));
  const counts = range(runs).map(() => prunedCounts(start, plies, layers, random));
  const means = range(plies).map((i) => mean(counts.map((run) => run[i])));
  return means.map((nodes, i) => {
    // As shares of the mean, since the counts' own squares would overflow.
    const spread = nodes > 0 ? Math.sqrt(variance(counts.map((run) => run[i] / nodes)) / runs) : 0;
    const before = means[i - 1] ?? 1;
    return {
      ply: i + 1,
      nodes: Math.round(nodes),
      standardError: Math.round(nodes * spread),
      ratio: before > 0 ? nodes / before : null,
    };
  });
}
