import { z } from 'zod';
import type { Board, PositionKey } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import { KeyIndex } from '../../chess/keyIndex.js';
import type { Move } from '../../chess/move.js';
import { NODE_COUNT } from '../openings/node.js';
import type { CellTallies } from './cells.js';

/** Half a million numbers: checked in one pass, because a schema for each would slow every start. */
function isIntegers(value: unknown): value is number[] {
  return Array.isArray(value) && value.every(Number.isInteger);
}

function isBranch(row: unknown, index: number): boolean {
  return isIntegers(row) && row.length % 3 === 2 && row[1] > 0 && row[0] >= -1 && row[0] < index;
}

export const peerTablesSchema = z.object({
  /** Rarer moves are left out. */
  minGames: z.int().positive(),
  /**
   * `[parent, move, ...tallies]`, where `parent` is the earlier row that leads to the position by
   * its most played move order, or −1 at the start. Tallies are from the mover's side.
   */
  branches: z.custom<number[][]>((rows) => Array.isArray(rows) && rows.every(isBranch)),
  /** Tallies by opening node. */
  openings: z.array(z.custom<number[]>((row) => isIntegers(row) && row.length % 3 === 0)).length(NODE_COUNT),
});

export type PeerTables = z.infer<typeof peerTablesSchema>;

export interface Branch {
  readonly move: Move;
  readonly tallies: CellTallies;
}

/** What is played in each common position, transpositions merged. Branches are made when asked for: a report needs few. */
export class MoveTree {
  readonly keys: PositionKey[] = [];
  private readonly index: KeyIndex = new KeyIndex();
  /** By position, its first row in `rows`. */
  private readonly firstRows: number[] = [];
  private readonly rows: number[][] = [];
  /** By row, the next one that leaves the same position, or −1. */
  private readonly nextRows: number[] = [];

  graft({ branches }: PeerTables): void {
    // Linked lists, since an array for each of 60,000 rows would take a tenth of a report's time.
    const firstChild = new Int32Array(branches.length + 1).fill(-1);
    const sibling = new Int32Array(branches.length);
    for (let row = branches.length - 1; row >= 0; row--) {
      sibling[row] = firstChild[branches[row][0] + 1];
      firstChild[branches[row][0] + 1] = row;
    }
    // One board for each depth: a board for each row would take longer than the rest of a report.
    const boards = [boardAfter()];
    const visit = (parent: number, depth: number): void => {
      const position = this.index.add(boards[depth].key());
      this.keys[position] = boards[depth].key();
      for (let row = firstChild[parent + 1]; row >= 0; row = sibling[row]) {
        this.nextRows.push(this.firstRows[position] ?? -1);
        this.firstRows[position] = this.rows.push(branches[row]) - 1;
        if (firstChild[row + 1] < 0) continue;
        boards[depth + 1] ??= boardAfter();
        boards[depth + 1].copyFrom(boards[depth]).play(branches[row][1] as Move);
        visit(row, depth + 1);
      }
    };
    visit(-1, 0);
  }

  branchesAt(board: Board): readonly Branch[] {
    const rows: number[][] = [];
    for (let at = this.firstRows[this.index.indexOf(board.key())] ?? -1; at >= 0; at = this.nextRows[at])
      rows.unshift(this.rows[at]);
    const branches: { move: Move; tallies: CellTallies }[] = [];
    for (const row of rows) {
      const same = branches.find(({ move }) => move === row[1]);
      if (same) same.tallies = same.tallies.concat(row.slice(2));
      else branches.push({ move: row[1] as Move, tallies: row.slice(2) });
    }
    return branches;
  }
}

interface Tables {
  readonly peers: PeerTables;
  readonly masters?: PeerTables;
}

const trees = new WeakMap<Tables, MoveTree>();

export function moveTreeOf(model: Tables): MoveTree {
  const known = trees.get(model);
  if (known) return known;
  const tree = new MoveTree();
  for (const tables of [model.peers, model.masters]) if (tables) tree.graft(tables);
  trees.set(model, tree);
  return tree;
}
