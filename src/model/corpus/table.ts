import { type Colour, opposite } from '../../chess/colour.js';
import { SPEEDS } from '../../games/timeControl.js';
import { pointsFor, type UsableGame } from '../../games/usable.js';
import { ECO_COUNT, nodeOf } from '../node.js';
import { DAY_MS, type Outing } from '../outing.js';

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
const RATING = { white: 0, black: 1 } as const;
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
  cells[at + RATING.white] = game.players.white.rating ?? 0;
  cells[at + RATING.black] = game.players.black.rating ?? 0;
  cells[at + ECO] = nodeOf(game.opening.eco, 'white');
  cells[at + SPEED] = game.speed ? SPEEDS.indexOf(game.speed) + 1 : 0;
  cells[at + WHITE_HALF_POINTS] = 2 * pointsFor(game.result, 'white');
  cells[at + DAY] = day === undefined ? 0 : Math.max(1, Math.min(0xffff, day + DAY_OF_1970));
  for (let ply = 0; ply < TABLE_PLIES; ply++)
    cells[at + MOVES + ply] = ply < game.moves.length ? game.moves[ply] : 0;
}

export function outingAt({ cells }: GameTable, row: number, colour: Colour): Outing {
  const at = row * ROW_CELLS;
  const whitePoints = cells[at + WHITE_HALF_POINTS] / 2;
  let end = at + ROW_CELLS;
  while (end > at + MOVES && cells[end - 1] === 0) end--;
  return {
    node: cells[at + ECO] + (colour === 'white' ? 0 : ECO_COUNT),
    colour,
    speed: cells[at + SPEED] === 0 ? undefined : SPEEDS[cells[at + SPEED] - 1],
    rating: cells[at + RATING[colour]] || undefined,
    opponentRating: cells[at + RATING[opposite(colour)]] || undefined,
    points: colour === 'white' ? whitePoints : 1 - whitePoints,
    day: cells[at + DAY] === 0 ? undefined : cells[at + DAY] - DAY_OF_1970,
    moves: cells.subarray(at + MOVES, end),
  };
}

/** 0 past the end of the game. */
export function moveAt({ cells }: GameTable, row: number, ply: number): number {
  return cells[row * ROW_CELLS + MOVES + ply];
}

function poolAt({ cells }: GameTable, row: number): Pool {
  return cells[row * ROW_CELLS + SPEED] === 0 ? 'board' : 'online';
}

export function filterTable(table: GameTable, keep: (row: number) => boolean): GameTable {
  const rows = Int32Array.from({ length: table.size }, (_, row) => row).filter(keep);
  const players = new Int32Array(2 * rows.length);
  const cells = new Uint16Array(ROW_CELLS * rows.length);
  rows.forEach((row, to) => {
    players[2 * to] = table.players[2 * row];
    players[2 * to + 1] = table.players[2 * row + 1];
    cells.set(table.cells.subarray(row * ROW_CELLS, (row + 1) * ROW_CELLS), to * ROW_CELLS);
  });
  return { size: rows.length, names: table.names, players, cells };
}

export function poolOf(table: GameTable, pool: Pool): GameTable {
  return filterTable(table, (row) => poolAt(table, row) === pool);
}
