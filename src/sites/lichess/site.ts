import { type Coverage, coverageOf, saveCoverage } from '../../../db/accounts.js';
import { countGamesBetween, deleteGames, ongoingGameIds, saveGames } from '../../../db/games.js';
import type { Database } from '../../../db/open.js';
import type { Ticket } from '../queue.js';
import type { ChessSite, Download, Profile } from '../site.js';
import { type ExportSpan, type LichessClient, MAX_IDS } from './client.js';

/** Lichess's games come newest first, so the database holds one unbroken span of each account's, and widens it. */
export class Lichess implements ChessSite {
  readonly accountsPerCheck: number = MAX_IDS;

  constructor(
    private readonly db: Database,
    readonly client: LichessClient,
  ) {}

  get waiting(): number {
    return this.client.http.waiting;
  }

  profile(name: string, ticket: Ticket): Promise<Profile> {
    return this.client.profile(name, ticket);
  }

  barredAmong(ids: readonly string[], ticket: Ticket): Promise<string[]> {
    return this.client.barredAmong(ids, ticket);
  }

  async download(download: Download): Promise<void> {
    if (download.looksForNew) {
      await this.revisitOngoing(download);
      await this.catchUp(download);
    }
    await this.reachBack(download);
  }

  close(): Promise<void> {
    return this.client.close();
  }

  /** A game that began before the cursor can end after it, so unfinished ones are fetched again by id. */
  private async revisitOngoing({ account, ticket }: Download): Promise<void> {
    const ids = ongoingGameIds(this.db, account).slice(0, MAX_IDS);
    if (ids.length === 0) return;
    const vanished = new Set(ids);
    await this.client.exportByIds(ids, ticket, (games) => {
      saveGames(this.db, games);
      for (const { id } of games) vanished.delete(id);
    });
    deleteGames(this.db, account.site, [...vanished]);
  }

  private async catchUp(download: Download): Promise<void> {
    const { account, depth } = download;
    const old = coverageOf(this.db, account);
    let fresh: Coverage | undefined;
    const reachedEnd = await this.stream(download, { sinceMs: old?.toMs, max: depth }, (fromMs, toMs) => {
      fresh = { fromMs, toMs, hasAllHistory: false };
      // With older games stored, a cut would leave a hole behind these: the cursor waits for the end.
      if (!old) saveCoverage(this.db, account, fresh);
    });
    if (!fresh) return;
    // `since` is inclusive, so only a stream that got back to the cursor's own game has closed the gap.
    if (old && fresh.fromMs <= old.toMs)
      saveCoverage(this.db, account, { ...old, toMs: Math.max(old.toMs, fresh.toMs) });
    else saveCoverage(this.db, account, { ...fresh, hasAllHistory: !old && reachedEnd });
  }

  private async reachBack(download: Download): Promise<void> {
    const { account, depth } = download;
    const old = coverageOf(this.db, account);
    if (!old || old.hasAllHistory) return;
    const missing = depth - countGamesBetween(this.db, account, old.fromMs, old.toMs);
    if (missing <= 0) return;
    // The oldest millisecond is fetched again, in case a second game began in it.
    const span = {
      untilMs: old.fromMs + 1,
      max: missing + countGamesBetween(this.db, account, old.fromMs, old.fromMs),
    };
    let coverage = old;
    const hasAllHistory = await this.stream(download, span, (fromMs) => {
      coverage = { ...old, fromMs };
      saveCoverage(this.db, account, coverage);
    });
    saveCoverage(this.db, account, { ...coverage, hasAllHistory });
  }

  /** Stores games as they come, and tells `onStored` their span so far. Returns whether no more were to be had. */
  private async stream(
    { account, depth, ticket, onGames }: Download,
    span: ExportSpan,
    onStored: (fromMs: number, toMs: number) => void,
  ): Promise<boolean> {
    let [received, fromMs, toMs] = [0, Number.POSITIVE_INFINITY, 0];
    await this.client.exportGames(account.name, span, ticket, (games, lines) => {
      saveGames(this.db, games);
      for (const { playedAtMs } of games)
        [fromMs, toMs] = [Math.min(fromMs, playedAtMs), Math.max(toMs, playedAtMs)];
      if (games.length > 0) onStored(fromMs, toMs);
      received += lines;
      onGames(depth - span.max + received);
    });
    return received < span.max;
  }
}
