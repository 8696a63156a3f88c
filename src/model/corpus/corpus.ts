import { z } from 'zod';
import type { Game } from '../../games/game.js';
import type { GameBatches } from '../../games/read.js';
import { admit, type SkipCounts } from '../../games/usable.js';
import { hashText, scramble } from '../../stats/random.js';
import { ClockTally } from '../clock/clock.js';
import { DEFAULT_FILTERS, type Filter, gameTest } from '../filters.js';
import { DAY_MS, type Outing, outingOf } from '../outing.js';
import { TableBuilder } from './tableBuilder.js';

export const sourceSchema = z.object({
  name: z.string(),
  games: z.int().nonnegative(),
  /** Games that an earlier source had too. */
  repeated: z.int().nonnegative(),
  /** Games outside the preset's filter. */
  filtered: z.int().nonnegative(),
  skipped: z.record(z.string(), z.int()),
  firstDay: z.iso.date().optional(),
  lastDay: z.iso.date().optional(),
  /** The smallest fingerprints of its games, by which the same games are known again under any name. */
  sketch: z.array(z.number()),
});

export type Source = z.infer<typeof sourceSchema>;

const SKETCH_SIZE = 128;
/** Repeats are looked for among this many first games. */
const REMEMBERED_GAMES = 2_000_000;

function fingerprint({ players: { white, black }, moves }: Game): number {
  let hash = (white.rating ?? 0) * 4096 + (black.rating ?? 0);
  for (const move of moves) hash = scramble(hash ^ move);
  return (hashText(`${white.name} ${black.name}`) >>> 11) * 2 ** 32 + (hash >>> 0);
}

function isoDay(day: number): string | undefined {
  return Number.isFinite(day) ? new Date(day * DAY_MS).toISOString().slice(0, 10) : undefined;
}

class SourceTally {
  games: number = 0;
  repeated: number = 0;
  filtered: number = 0;
  readonly skipped: SkipCounts = {};
  private firstDay: number = Number.POSITIVE_INFINITY;
  private lastDay: number = Number.NEGATIVE_INFINITY;
  private sketch: number[] = [];

  count(print: number, day: number | undefined): void {
    this.games++;
    this.firstDay = Math.min(this.firstDay, day ?? this.firstDay);
    this.lastDay = Math.max(this.lastDay, day ?? this.lastDay);
    if (this.sketch.length < SKETCH_SIZE || print < this.sketch[SKETCH_SIZE - 1]) {
      this.sketch = [...this.sketch, print].sort((a, b) => a - b).slice(0, SKETCH_SIZE);
    }
  }

  source(name: string): Source {
    const { games, repeated, filtered, skipped, sketch } = this;
    return {
      name,
      games,
      repeated,
      filtered,
      skipped,
      firstDay: isoDay(this.firstDay),
      lastDay: isoDay(this.lastDay),
      sketch,
    };
  }
}

/** Everything that a model is fitted from, gathered in one pass over the games. */
export class Corpus {
  readonly clocks: ClockTally = new ClockTally();
  readonly games: TableBuilder;
  private readonly tallies: Map<string, SourceTally> = new Map();
  private readonly seen: Set<number> = new Set();
  private readonly seenWithEvals: Set<number> = new Set();
  private readonly passes: (outing: Outing) => boolean;

  constructor(maxGames: number = DEFAULT_FILTERS.maxGames, filter: Filter = {}) {
    this.games = new TableBuilder(maxGames);
    this.passes = gameTest(filter);
  }

  get sources(): Source[] {
    return Array.from(this.tallies, ([name, tally]) => tally.source(name));
  }

  /** Returns how many of the source's games have been used so far. */
  add(source: string, games: readonly Game[]): number {
    const tally = this.tallies.get(source) ?? new SourceTally();
    this.tallies.set(source, tally);
    for (const game of games) {
      if (!admit(game, tally.skipped)) continue;
      const outing = outingOf(game, 'white');
      const print = fingerprint(game);
      if (!this.passes(outing)) {
        tally.filtered++;
        continue;
      }
      if (game.evals && !this.seenWithEvals.has(print)) {
        if (this.seenWithEvals.size < REMEMBERED_GAMES) this.seenWithEvals.add(print);
        this.clocks.addEvals(game, print);
      }
      if (this.seen.has(print)) tally.repeated++;
      else {
        if (this.seen.size < REMEMBERED_GAMES) this.seen.add(print);
        tally.count(print, outing.day);
        this.games.add(game);
        this.clocks.addTimes(game);
      }
    }
    return tally.games;
  }

  async read(
    source: string,
    batches: GameBatches | Iterable<Game[]>,
    onProgress?: (games: number) => void,
  ): Promise<void> {
    for await (const games of batches) {
      const used = this.add(source, games);
      onProgress?.(used);
    }
  }

  /** Whether games of a model's source are here too. An overlap of under 2% of that source may be missed. */
  overlaps({ sketch }: Source): boolean {
    const own = new Set(this.sources.flatMap((source) => source.sketch));
    return sketch.some((print) => this.seen.has(print) || own.has(print));
  }
}
