import { detached, playerId } from '../../games/game.js';

import { hashText } from '../../stats/random.js';
import type { Rows } from './digest.js';
import { copyRow, type GameTable, NOBODY, ROW_CELLS } from './table.js';

const SAMPLING_SEED = 1;

/**
 * Collects games up to a limit. Past it, a shrinking share of the players is followed, chosen by a
 * hash of the name: memory is bounded, and every career that remains is whole.
 */
export class TableBuilder {
  /** The share of players whose games are kept. */
  playerShare: number = 1;
  private size: number = 0;
  private players: Int32Array = new Int32Array(2 * 1024);
  private cells: Uint16Array = new Uint16Array(ROW_CELLS * 1024);
  private names: string[] = [];
  private indexes: Map<string, number> = new Map();

  constructor(private readonly maxGames: number) {}

  addRow({ names, cells }: Rows, row: number): void {
    if (!this.seat(names[2 * row] ?? undefined, names[2 * row + 1] ?? undefined)) return;
    copyRow(cells, row, this.cells, this.size++);
    while (this.size > this.maxGames) this.thin();
  }

  /** Before adding rows that were thinned to this share. */
  followAtMost(share: number): void {
    while (this.playerShare > share) this.thin();
  }

  table(): GameTable {
    return { size: this.size, names: this.names, players: this.players, cells: this.cells };
  }

  /** Opens the next row for these players, unless neither is followed. */
  private seat(whiteName: string | undefined, blackName: string | undefined): boolean {
    const white = this.indexOf(whiteName);
    const black = this.indexOf(blackName);
    if (white === NOBODY && black === NOBODY && this.playerShare < 1) return false;
    if (2 * this.size === this.players.length) this.grow();
    this.players[2 * this.size] = white;
    this.players[2 * this.size + 1] = black;
    return true;
  }

  private indexOf(name: string | undefined): number {
    if (name === undefined) return NOBODY;
    const id = playerId(name);
    const known = this.indexes.get(id);
    if (known !== undefined) return known;
    if (this.playerShare < 1 && hashText(id, SAMPLING_SEED) >= this.playerShare * 2 ** 32) return NOBODY;
    const copy = detached(name);
    this.indexes.set(playerId(copy), this.names.length);
    return this.names.push(copy) - 1;
  }

  /** In shared memory, so that workers need no copy. */
  private grow(): void {
    const { players, cells } = this;
    const rows = Math.min(2 * this.size, this.maxGames + 1);
    this.players = new Int32Array(new SharedArrayBuffer(8 * rows));
    this.cells = new Uint16Array(new SharedArrayBuffer(2 * ROW_CELLS * rows));
    this.players.set(players);
    this.cells.set(cells);
  }

  private thin(): void {
    const { names, players, cells, size } = this;
    this.playerShare *= 0.75;
    this.names = [];
    this.indexes = new Map();
    this.size = 0;
    const renumbered = names.map((name) => this.indexOf(name));
    for (let row = 0; row < size; row++) {
      const white = renumbered[players[2 * row]] ?? NOBODY;
      const black = renumbered[players[2 * row + 1]] ?? NOBODY;
      if (white === NOBODY && black === NOBODY) continue;
      players[2 * this.size] = white;
      players[2 * this.size + 1] = black;
      cells.copyWithin(ROW_CELLS * this.size++, ROW_CELLS * row, ROW_CELLS * (row + 1));
    }
  }
}
