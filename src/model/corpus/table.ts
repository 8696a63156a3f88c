import { DAY_MS } from '../../base/time.js';
import type { Colour } from '../../chess/colour.js';
import type { Move, MoveArray } from '../../chess/move.js';
import { SPEEDS, type Speed } from '../../games/timeControl.js';
import { pointsFor, type UsableGame } from '../../games/usable.js';
import { ECO_COUNT, nodeOf, type OpeningNode } from '../openings/node.js';
import { onlineSpeedOf, type PlayerGame } from '../players/playerGame.js';

/** Games without a time control count as played over the board. The pools' ratings do not compare. */
export const POOLS = ['online', 'board'] as const;

export type Pool = (typeof POOLS)[number];

/** Enough to reach every ECO code. */
export const TABLE_PLIES = 32;

/** The openings of millions of games, in about 90 bytes each. */
export interface GameTable {
  readonly size: number;
  readonly names: readonly string[];
  /** Two a game, White first: an index into `names`, or `NOBODY`. */
  readonly players: Int32Array;
  readonly cells: Uint16Array;
}

export const NOBODY = -1;

// A row's cells. 0 means unknown in the ratings, the speed and the day, and ends the moves.
// Saved tallies hold these rows, so the layout is fixed.
const RATINGS = 0;
const ECO = 2;
const SPEED = 3;
const WHITE_HALF_POINTS = 4;
const DAY = 5;
const MOVES = 6;
export const ROW_CELLS = MOVES + TABLE_PLIES;

/** Days count from 1880, so that 16 bits reach from Steinitz to 2059. */
const DAY_OF_1970 = 32_872;

export function writeRow(cells: Uint16Array, row: number, game: UsableGame): void {
  const at = row * ROW_CELLS;
  const day = game.playedAtMs === undefined ? undefined : Math.floor(game.playedAtMs / DAY_MS);
  cells[at + RATINGS] = game.players.white.rating ?? 0;
  cells[at + RATINGS + 1] = game.players.black.rating ?? 0;
  cells[at + ECO] = nodeOf(game.opening.eco, 'white');
  const speed = onlineSpeedOf(game);
  cells[at + SPEED] = speed ? SPEEDS.indexOf(speed) + 1 : 0;
  cells[at + WHITE_HALF_POINTS] = 2 * pointsFor(game.result, 'white');
  cells[at + DAY] = day === undefined ? 0 : Math.max(1, Math.min(0xffff, day + DAY_OF_1970));
  for (let ply = 0; ply < TABLE_PLIES; ply++)
    cells[at + MOVES + ply] = ply < game.moves.length ? game.moves[ply] : 0;
}

export function dayAt(cells: Uint16Array, row: number): number | undefined {
  const stored = cells[row * ROW_CELLS + DAY];
  return stored === 0 ? undefined : stored - DAY_OF_1970;
}

/** Its moves are cut out only when asked for, which most passes over the table never do. */
class TableRow implements PlayerGame {
  readonly node: OpeningNode;
  readonly speed: Speed | undefined;
  readonly rating: number | undefined;
  readonly opponentRating: number | undefined;
  readonly points: number;
  readonly day: number | undefined;

  constructor(
    private readonly cells: Uint16Array,
    private readonly row: number,
    readonly colour: Colour,
  ) {
    const at = row * ROW_CELLS;
    const side = colour === 'white' ? 0 : 1;
    this.node = cells[at + ECO] + side * ECO_COUNT;
    this.speed = cells[at + SPEED] === 0 ? undefined : SPEEDS[cells[at + SPEED] - 1];
    this.rating = cells[at + RATINGS + side] || undefined;
    this.opponentRating = cells[at + RATINGS + 1 - side] || undefined;
    this.points = Math.abs(side - cells[at + WHITE_HALF_POINTS] / 2);
    this.day = dayAt(cells, row);
  }

  get moves(): MoveArray {
    const start = this.row * ROW_CELLS + MOVES;
    let end = start + TABLE_PLIES;
    while (end > start && this.cells[end - 1] === 0) end--;
    return this.cells.subarray(start, end) as MoveArray;
  }
}

export function playerGameAt({ cells }: GameTable, row: number, colour: Colour): PlayerGame {
  return new TableRow(cells, row, colour);
}

/** 0 past the end of the game. */
export function moveAt({ cells }: GameTable, row: number, ply: number): Move {
  return cells[row * ROW_CELLS + MOVES + ply] as Move;
}

function poolAt({ cells }: GameTable, row: number): Pool {
  return cells[row * ROW_CELLS + SPEED] === 0 ? 'board' : 'online';
}

export function filterTable(table: GameTable, keep: (row: number) => boolean): GameTable {
  const rows: number[] = [];
  for (let row = 0; row < table.size; row++) if (keep(row)) rows.push(row);
  if (rows.length === table.size) return table;
  const players = new Int32Array(2 * rows.length);
  const cells = new Uint16Array(ROW_CELLS * rows.length);
  rows.forEach((row, to) => {
    players[2 * to] = table.players[2 * row];
    players[2 * to + 1] = table.players[2 * row + 1];
    copyRow(table.cells, row, cells, to);
  });
  return { size: rows.length, names: table.names, players, cells };
}

export function copyRow(from: Uint16Array, row: number, into: Uint16Array, to: number): void {
  for (let cell = 0; cell < ROW_CELLS; cell++) into[to * ROW_CELLS + cell] = from[row * ROW_CELLS + cell];
}

export function poolOf(table: GameTable, pool: Pool): GameTable {
  return filterTable(table, (row) => poolAt(table, row) === pool);
}

export function poolSize(table: GameTable, pool: Pool): number {
  let size = 0;
  for (let row = 0; row < table.size; row++) if (poolAt(table, row) === pool) size++;
  return size;
}
