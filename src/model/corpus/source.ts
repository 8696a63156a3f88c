import { z } from 'zod';
import { DAY_MS } from '../../base/time.js';
import type { Digest } from './digest.js';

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

function isoDay(day: number): string | undefined {
  return Number.isFinite(day) ? new Date(day * DAY_MS).toISOString().slice(0, 10) : undefined;
}

/** What a model says of one of its files. */
export class SourceTally {
  repeated: number = 0;
  private games: number = 0;
  private filtered: number = 0;
  private readonly skipped: Record<string, number> = {};
  private firstDay: number = Number.POSITIVE_INFINITY;
  private lastDay: number = Number.NEGATIVE_INFINITY;
  private sketch: number[] = [];

  constructor(private readonly name: string) {}

  countLeftOut({ skipped, filtered }: Digest): void {
    this.filtered += filtered;
    for (const [reason, count] of Object.entries(skipped))
      this.skipped[reason] = (this.skipped[reason] ?? 0) + count;
  }

  count(print: number, day: number | undefined): void {
    this.games++;
    this.firstDay = Math.min(this.firstDay, day ?? this.firstDay);
    this.lastDay = Math.max(this.lastDay, day ?? this.lastDay);
    if (this.sketch.length < SKETCH_SIZE || print < this.sketch[SKETCH_SIZE - 1]) {
      this.sketch = [...this.sketch, print].sort((a, b) => a - b).slice(0, SKETCH_SIZE);
    }
  }

  source(): Source {
    const { name, games, repeated, filtered, skipped, sketch } = this;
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
