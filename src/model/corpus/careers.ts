import { COLOURS } from '../../chess/colour.js';
import type { PlayerGame } from '../players/playerGame.js';
import { type GameTable, NOBODY, playerGameAt } from './table.js';

export interface Career {
  /** The index into the table's names. */
  readonly player: number;
  /** By day, and within a day as the file had them. */
  readonly playerGames: readonly PlayerGame[];
}

/** One player at a time, so that only the table itself has to fit in memory. */
export function* careers(
  table: GameTable,
  minGames: number,
  isWanted: (player: number) => boolean = () => true,
): Generator<Career> {
  // A counting sort of the seats, 2 × row + colour, by player.
  const seated = table.players.subarray(0, 2 * table.size);
  const starts = new Int32Array(table.names.length + 1);
  for (const player of seated) if (player !== NOBODY) starts[player + 1]++;
  for (let player = 1; player < starts.length; player++) starts[player] += starts[player - 1];
  const next = starts.slice();
  const seats = new Int32Array(seated.length);
  seated.forEach((player, seat) => {
    if (player !== NOBODY) seats[next[player]++] = seat;
  });

  for (let player = 0; player < table.names.length; player++) {
    if (starts[player + 1] - starts[player] < Math.max(1, minGames) || !isWanted(player)) continue;
    const playerGames: PlayerGame[] = [];
    for (let at = starts[player]; at < starts[player + 1]; at++)
      playerGames.push(playerGameAt(table, seats[at] >> 1, COLOURS[seats[at] & 1]));
    yield { player, playerGames: playerGames.sort((a, b) => (a.day ?? 0) - (b.day ?? 0)) };
  }
}

/** What `summarise` makes of each career, leaving out those for which it returns nothing. */
export function mapCareers<T>(
  table: GameTable,
  minGames: number,
  summarise: (career: Career) => T | undefined,
): T[] {
  const summaries: T[] = [];
  for (const career of careers(table, minGames)) {
    const summary = summarise(career);
    if (summary !== undefined) summaries.push(summary);
  }
  return summaries;
}
