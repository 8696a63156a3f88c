import { BAND_COUNT, bandOf, SPEED_GROUPS, type SpeedGroup, speedGroupOf } from '../players/bands.js';
import type { PlayerGame } from '../players/playerGame.js';

/** A group of players: one speed group and rating band online, or everyone over the board. */
export type Cell = number;

export const OVER_THE_BOARD_CELL: Cell = SPEED_GROUPS.length * BAND_COUNT;
const CELL_COUNT = OVER_THE_BOARD_CELL + 1;

export function cellAt(speedGroup: SpeedGroup, band: number): Cell {
  return SPEED_GROUPS.indexOf(speedGroup) * BAND_COUNT + band;
}

/** An online player without a rating counts as average. */
export function cellOf({ speed, rating = 1500 }: PlayerGame): Cell {
  return speed === undefined ? OVER_THE_BOARD_CELL : cellAt(speedGroupOf(speed), bandOf(rating));
}

/** Flat triples: a cell, its games, and the tenths of a point won beyond what the ratings predicted. */
export type CellTallies = readonly number[];

export interface Tally {
  readonly games: number;
  /** Points beyond what the ratings predicted. */
  readonly surplus: number;
}

export function tallyIn(tallies: CellTallies, cells: readonly Cell[]): Tally {
  let games = 0;
  let tenths = 0;
  let wanted = 0;
  for (const cell of cells) wanted |= 1 << cell;
  for (let i = 0; i < tallies.length; i += 3) {
    if ((wanted & (1 << tallies[i])) === 0) continue;
    games += tallies[i + 1];
    tenths += tallies[i + 2];
  }
  return { games, surplus: tenths / 10 };
}

export class CellCounter {
  private readonly games: Int32Array = new Int32Array(CELL_COUNT);
  private readonly surplus: Float64Array = new Float64Array(CELL_COUNT);

  add(cell: Cell, surplus: number): void {
    this.games[cell]++;
    this.surplus[cell] += surplus;
  }

  tallies(): number[] {
    return [...this.games].flatMap((games, cell) =>
      games > 0 ? [cell, games, Math.round(10 * this.surplus[cell]) + 0] : [],
    );
  }
}
