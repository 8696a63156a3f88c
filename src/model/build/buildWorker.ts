import type { GameParser } from '../../games/parser.js';
import { type Format, parserFor } from '../../games/read.js';
import type { UsableGame } from '../../games/usable.js';
import { type ClockSums, ClockTally } from '../clock/tally.js';
import { type Digest, digestOf } from '../corpus/digest.js';
import type { Filter } from '../corpus/filters.js';
import type { GameTable } from '../corpus/table.js';
import { type BuildTaskName, runTask, type Scope } from './tasks.js';

/** Part of a file. Unless it ends between two games, the next one must go to the same worker. */
export interface FileChunk {
  readonly format: Format;
  readonly texts: readonly string[];
  readonly isWhole: boolean;
}

/** What one worker does, and remembers between calls. */
export class BuildWorker {
  private clocks: ClockTally = new ClockTally();
  private parser: GameParser | undefined;
  private readonly unsettled: [games: UsableGame[], prints: Float64Array][] = [];
  private table: GameTable | undefined;

  digest({ format, texts, isWhole }: FileChunk, filter: Filter): Digest {
    const parser = this.parser ?? parserFor(format);
    this.parser = isWhole ? undefined : parser;
    const [digest, games] = digestOf(
      [...texts.flatMap((text) => parser.push(text)), ...(isWhole ? parser.end() : [])],
      filter,
    );
    this.unsettled.push([games, digest.prints]);
    return digest;
  }

  /** Tallies the clocks of the oldest digest's games, now that the corpus has said which are new. */
  settle(news: Uint8Array): void {
    const [games = [], prints = new Float64Array()] = this.unsettled.shift() ?? [];
    this.clocks.add(games, prints, news);
  }

  handOverClocks(): ClockSums {
    const sums = this.clocks.sums();
    this.clocks = new ClockTally();
    return sums;
  }

  useTable(table: GameTable): void {
    this.table = table;
  }

  run(name: BuildTaskName, scope: Scope, given: readonly unknown[]): unknown {
    if (!this.table) throw new Error('the table is sent before any task');
    return runTask(this.table, name, scope, given);
  }
}
