import { z } from 'zod';
import type { Game } from '../../games/game.js';
import type { GameBatches } from '../../games/read.js';
import { admit, type SkipCounts } from '../../games/usable.js';
import { hashText, scramble } from '../../stats/random.js';
import { ClockTally } from '../clock/baselines.js';
import { TableBuilder } from './tableBuilder.js';

export const sourceSchema = z.object({
  name: z.string(),
  games: z.int().nonnegative(),
  /** Games that an earlier source had too. */
  repeated: z.int().nonnegative(),
  skipped: z.record(z.string(), z.int()),
  firstDay: z.iso.date().optional(),
  lastDay: z.iso.date().optional(),
});

export type Source = z.infer<typeof sourceSchema>;

/** About 180 MB of table. */
export const DEFAULT_MAX_GAMES = 2_000_000;

function fingerprint({ players: { white, black }, moves }: Game): number {
  let hash = (white.rating ?? 0) * 4096 + (black.rating ?? 0);
  for (const move of moves) hash = scramble(hash ^ move);
  return (hashText(`${white.name} ${black.name}`) >>> 11) * 2 ** 32 + (hash >>> 0);
}

function isoDay(ms: number): string | undefined {
  return Number.isFinite(ms) ? new Date(ms).toISOString().slice(0, 10) : undefined;
}

/** Everything that a model is fitted from, gathered in one pass over the games. */
export class Corpus {
  readonly sources: Source[] = [];
  readonly clocks: ClockTally = new ClockTally();
  readonly games: TableBuilder;
  private readonly seen: Set<number> = new Set();

  constructor(private readonly maxGames: number = DEFAULT_MAX_GAMES) {
    this.games = new TableBuilder(maxGames);
  }

  async read(
    name: string,
    batches: GameBatches | Iterable<Game[]>,
    onProgress?: (games: number) => void,
  ): Promise<void> {
    const skipped: SkipCounts = {};
    let [games, repeated, firstMs, lastMs] = [0, 0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for await (const batch of batches) {
      for (const game of batch) {
        if (!admit(game, skipped)) continue;
        if (this.isRepeat(game)) {
          repeated++;
          continue;
        }
        games++;
        firstMs = Math.min(firstMs, game.playedAtMs ?? firstMs);
        lastMs = Math.max(lastMs, game.playedAtMs ?? lastMs);
        this.games.add(game);
        this.clocks.add(game);
      }
      onProgress?.(games);
    }
    this.sources.push({ name, games, repeated, skipped, firstDay: isoDay(firstMs), lastDay: isoDay(lastMs) });
  }

  /** Only the first `maxGames` games are remembered. */
  private isRepeat(game: Game): boolean {
    const print = fingerprint(game);
    if (this.seen.has(print)) return true;
    if (this.seen.size < this.maxGames) this.seen.add(print);
    return false;
  }
}
