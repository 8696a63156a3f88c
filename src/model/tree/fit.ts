import type { Board, PositionKey } from '../../chess/board.js';
import { COLOURS } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { KeyIndex } from '../../chess/keyIndex.js';
import type { Move } from '../../chess/move.js';
import { groupBy, range, rankBy } from '../../stats/group.js';
import { type GameTable, moveAt, playerGameAt, TABLE_PLIES } from '../corpus/table.js';
import { NODE_COUNT } from '../openings/node.js';
import { type Expectation, pointsByRating } from '../players/expectation.js';
import { CellCounter, cellOf } from './cells.js';
import type { PeerTables } from './tree.js';

/** A position, with the games that stand in it at the present ply. */
interface Reached {
  readonly board: Board;
  readonly parent: number;
  readonly rows: number[];
}

interface Growing {
  readonly parent: number;
  readonly move: Move;
  readonly counter: CellCounter;
}

interface Skeleton {
  readonly branches: Growing[];
  /** Numbers them by `branchKey`. */
  readonly index: KeyIndex;
}

/** A move is kept if one game in this many has it, so the tables do not grow with the data. */
const RAREST_ONE_IN = 25_000;
const FEWEST_GAMES = 5;
/** A game that has been off the common paths for this many plies hardly ever comes back. */
const STRAY_PLIES = 6;

function branchKey(board: Board, move: Move): number {
  return board.key() - move * 0x9e3779b1;
}

/** Follows all games at once, a ply at a time, and keeps the moves that enough of them share. */
function commonMoves(table: GameTable, minGames: number): Skeleton {
  const { branches, index }: Skeleton = { branches: [], index: new KeyIndex() };
  let positions: Reached[] = [{ board: boardAfter(), parent: -1, rows: range(table.size) }];
  for (let ply = 0; ply < TABLE_PLIES; ply++) {
    const steps = positions
      .flatMap((position) =>
        Array.from(
          groupBy(position.rows, (row) => moveAt(table, row, ply)),
          ([move, rows]) => ({ position, move, rows }),
        ),
      )
      .filter(({ move, rows }) => move !== 0 && rows.length >= minGames);
    const next = new Map<PositionKey, Reached>();
    // Commonest first, so that a position's parent is its most played move order.
    for (const { position, move, rows } of rankBy(steps, ({ rows }) => rows.length)) {
      const branch = index.add(branchKey(position.board, move));
      branches[branch] ??= { parent: position.parent, move, counter: new CellCounter() };
      const board = position.board.after(move);
      const earlier = next.get(board.key());
      next.set(board.key(), {
        board,
        parent: earlier?.parent ?? branch,
        rows: earlier?.rows.concat(rows) ?? rows,
      });
    }
    positions = [...next.values()];
  }
  return { branches, index };
}

export function fitPeerTables(table: GameTable, expectation: Expectation): PeerTables {
  const minGames = Math.max(FEWEST_GAMES, Math.ceil(table.size / RAREST_ONE_IN));
  const { branches, index } = commonMoves(table, minGames);
  const openings = range(NODE_COUNT).map(() => new CellCounter());
  const start = boardAfter();
  const board = boardAfter();
  // Counted game by game, so that a rare move order into a common position counts too.
  for (let row = 0; row < table.size; row++) {
    const sides = COLOURS.map((colour) => {
      const playerGame = playerGameAt(table, row, colour);
      return {
        node: playerGame.node,
        cell: cellOf(playerGame),
        surplus: playerGame.points - pointsByRating(expectation, playerGame),
      };
    });
    for (const { node, cell, surplus } of sides) openings[node].add(cell, surplus);
    board.copyFrom(start);
    for (let ply = 0, lastKnown = 0; ply < Math.min(TABLE_PLIES, lastKnown + STRAY_PLIES); ply++) {
      const move = moveAt(table, row, ply);
      if (move === 0) break;
      const branch = index.indexOf(branchKey(board, move));
      if (branch >= 0) {
        branches[branch].counter.add(sides[ply & 1].cell, sides[ply & 1].surplus);
        lastKnown = ply;
      }
      board.play(move);
    }
  }
  return {
    minGames,
    branches: branches.map(({ parent, move, counter }) => [parent, move, ...counter.tallies()]),
    openings: openings.map((counter) => counter.tallies()),
  };
}
