import { BAND_COUNT, bandOf, PACES, type Pace, paceOf } from '../bands.js';
import type { Outing } from '../outing.js';

/** A group of players: one pace and rating band online, or everyone over the board. */
export type Cell = number;

export const BOARD_CELL: Cell = PACES.length * BAND_COUNT;
const CELL_COUNT = BOARD_CELL + 1;

export function cellAt(pace: Pace, band: number): Cell {
  return PACES.indexOf(pace) * BAND_COUNT + band;
}

/** An online player without a rating counts as average. */
export function cellOf({ speed, rating = 1500 }: Outing): Cell {
  return speed === undefined ? BOARD_CELL : cellAt(paceOf(speed), bandOf(rating));
}

/** Flat triples: a cell, its games, and the tenths of a point won beyond what the ratings predicted. */
export type CellTallies = readonly number[];

export interface Tally {
  readonly games: number;
  /** Points beyond what the ratings predicted. */
  readonly surplus: number;
}

export function tallyIn(tallies: CellTallies, cells: readonly Cell[]): Tally {
  let [games, tenths] = [0, 0];
  for (let i = 0; i < tallies.length; i += 3) {
    if (!cells.includes(tallies[i])) continue;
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
