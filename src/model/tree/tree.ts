import { z } from 'zod';
import type { Board, PositionKey } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import { groupBy, range } from '../../stats/group.js';
import { NODE_COUNT } from '../node.js';
import type { CellTallies } from './cells.js';

/** Half a million numbers: checked in one pass, because a schema for each would slow every start. */
function isIntegers(value: unknown): value is number[] {
  return Array.isArray(value) && value.every(Number.isInteger);
}

const branchSchema = z.custom<number[]>((row) => isIntegers(row) && row.length % 3 === 2 && row[1] > 0);

export const peerTablesSchema = z.object({
  /** Rarer moves are left out. */
  minGames: z.int().positive(),
  /**
   * `[parent, move, ...tallies]`, where `parent` is the earlier row that leads to the position by
   * its most played move order, or −1 at the start. Tallies are from the mover's side.
   */
  branches: z
    .array(branchSchema)
    .refine((rows) => rows.every(([parent], row) => parent >= -1 && parent < row)),
  /** Tallies by opening node. */
  openings: z.array(z.custom<number[]>((row) => isIntegers(row) && row.length % 3 === 0)).length(NODE_COUNT),
});

export type PeerTables = z.infer<typeof peerTablesSchema>;

export interface Branch {
  readonly move: Move;
  readonly tallies: CellTallies;
}

/** What is played in each common position, transpositions merged. */
export type MoveTree = ReadonlyMap<PositionKey, readonly Branch[]>;

interface Tables {
  readonly peers: PeerTables;
  readonly masters?: PeerTables;
}

const trees = new WeakMap<Tables, MoveTree>();

function graft(tree: Map<PositionKey, Branch[]>, { branches: rows }: PeerTables): void {
  const children = groupBy(range(rows.length), (row) => rows[row][0]);
  // One board for each depth: a board for each row would take longer than the rest of a report.
  const boards = [boardAfter()];
  const visit = (parent: number, depth: number): void => {
    const key = boards[depth].key();
    const branches = tree.get(key) ?? [];
    tree.set(key, branches);
    for (const row of children.get(parent) ?? []) {
      const move = rows[row][1];
      const known = branches.findIndex((branch) => branch.move === move);
      if (known < 0) branches.push({ move, tallies: rows[row].slice(2) });
      else branches[known] = { move, tallies: branches[known].tallies.concat(rows[row].slice(2)) };
      if (!children.has(row)) continue;
      boards[depth + 1] ??= boardAfter();
      boards[depth + 1].copyFrom(boards[depth]).play(move);
      visit(row, depth + 1);
    }
  };
  visit(-1, 0);
}

export function moveTreeOf(model: Tables): MoveTree {
  const known = trees.get(model);
  if (known) return known;
  const tree = new Map<PositionKey, Branch[]>();
  for (const tables of [model.peers, model.masters]) if (tables) graft(tree, tables);
  trees.set(model, tree);
  return tree;
}

export function branchesAt(tree: MoveTree, board: Board): readonly Branch[] {
  return tree.get(board.key()) ?? [];
}
