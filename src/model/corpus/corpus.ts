import { KeyIndex } from '../../chess/keyIndex.js';
import type { Game } from '../../games/game.js';
import type { GameBatches } from '../../games/read.js';
import { ClockTally, NEW_EVALS, NEW_TIMES } from '../clock/tally.js';
import { type Digest, digestOf } from './digest.js';
import { DEFAULT_FILTERS, type Filter } from './filters.js';
import { type Source, SourceTally } from './source.js';
import { dayAt } from './table.js';
import { TableBuilder } from './tableBuilder.js';

/** Repeats are looked for among this many first games. */
const REMEMBERED_GAMES = 2_000_000;

function isNewTo(seen: KeyIndex, print: number): boolean {
  if (seen.indexOf(print) >= 0) return false;
  if (seen.size < REMEMBERED_GAMES) seen.add(print);
  return true;
}

/** Everything that a model is fitted from, gathered in one pass over the games. */
export class Corpus {
  readonly clocks: ClockTally = new ClockTally();
  readonly games: TableBuilder;
  /** Those that came tallied already. */
  readonly savedSources: Source[] = [];
  private readonly tallies: Map<string, SourceTally> = new Map();
  private readonly seen: KeyIndex = new KeyIndex();
  private readonly seenWithEvals: KeyIndex = new KeyIndex();

  constructor(
    maxGames: number = DEFAULT_FILTERS.maxGames,
    readonly filter: Filter = {},
  ) {
    this.games = new TableBuilder(maxGames);
  }

  get sources(): Source[] {
    return [...this.savedSources, ...Array.from(this.tallies.values(), (tally) => tally.source())];
  }

  /**
   * Takes the rows of the games that it has not seen. Returns what is new about each game, for whichever
   * thread holds the games to add to its clock tally.
   */
  take(source: string, digest: Digest): Uint8Array {
    const tally = this.tallies.get(source) ?? new SourceTally(source);
    this.tallies.set(source, tally);
    tally.countLeftOut(digest);
    return digest.hasEvals.map((hasEvals, row) => {
      const print = digest.prints[row];
      // A game's evals may come in a later file than the game.
      const evals = hasEvals && isNewTo(this.seenWithEvals, print) ? NEW_EVALS : 0;
      if (!isNewTo(this.seen, print)) {
        tally.repeated++;
        return evals;
      }
      tally.count(print, dayAt(digest.cells, row));
      this.games.addRow(digest, row);
      return evals | NEW_TIMES;
    });
  }

  add(source: string, batch: readonly Game[]): void {
    const [digest, games] = digestOf(batch, this.filter);
    this.clocks.add(games, digest.prints, this.take(source, digest));
  }

  async read(source: string, batches: GameBatches | Iterable<Game[]>): Promise<void> {
    for await (const games of batches) this.add(source, games);
  }

  /** Whether it has read games of a source. An overlap of under 2% of that source may be missed. */
  hasRead({ sketch }: Source): boolean {
    return sketch.some((print) => this.seen.indexOf(print) >= 0);
  }

  /** As `hasRead`, but for the games that came tallied too. */
  overlaps(source: Source): boolean {
    const own = new Set(this.sources.flatMap(({ sketch }) => sketch));
    return this.hasRead(source) || source.sketch.some((print) => own.has(print));
  }
}
