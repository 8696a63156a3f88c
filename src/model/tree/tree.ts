import { z } from 'zod';
import type { Board, PositionKey } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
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

const trees = new WeakMap<PeerTables, MoveTree>();

export function moveTreeOf(tables: PeerTables): MoveTree {
  const known = trees.get(tables);
  if (known) return known;
  const tree = new Map<PositionKey, Branch[]>();
  const boards = new Map<number, Board>([[-1, boardAfter()]]);
  const boardAt = (row: number): Board => {
    const board = boards.get(row) ?? boardAt(tables.branches[row][0]).after(tables.branches[row][1]);
    boards.set(row, board);
    return board;
  };
  for (const row of tables.branches) {
    const key = boardAt(row[0]).key();
    const branches = tree.get(key) ?? [];
    branches.push({ move: row[1], tallies: row.slice(2) });
    tree.set(key, branches);
  }
  trees.set(tables, tree);
  return tree;
}

export function branchesAt(tree: MoveTree, board: Board): readonly Branch[] {
  return tree.get(board.key()) ?? [];
}
