import { type Coverage, coverageOf, saveCoverage } from '../../../db/accounts.js';
import { countGamesBetween, deleteGames, ongoingGameIds, saveGames } from '../../../db/games.js';
import type { Ticket } from '../../base/queue.js';
import type { ChessSite, Download, Profile } from '../site.js';
import { type ExportSpan, type LichessClient, MAX_IDS } from './client.js';

/** Lichess's games come newest first, so the database holds one unbroken span of each account's, and widens it. */
export class Lichess implements ChessSite {
  readonly accountsPerCheck: number = MAX_IDS;

  constructor(readonly client: LichessClient) {}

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
    const { db, account, looksForNew } = download;
    const before = coverageOf(db, account);
    if (looksForNew) {
      await this.revisitOngoing(download);
      await this.catchUp(download);
    }
    const coverage = coverageOf(db, account);
    // An export can end early without any sign, so the next sync asks again for what lies before its end.
    const isInDoubt = looksForNew && before?.hasAllHistory && !before.isConfirmed;
    if (coverage && (!coverage.hasAllHistory || isInDoubt)) await this.reachBack(download, coverage);
  }

  close(): Promise<void> {
    return this.client.close();
  }

  /** A game that began before the cursor can end after it, so unfinished ones are fetched again by id. */
  private async revisitOngoing({ db, account, ticket }: Download): Promise<void> {
    const ids = ongoingGameIds(db, account).slice(0, MAX_IDS);
    if (ids.length === 0) return;
    const vanished = new Set(ids);
    await this.client.exportByIds(ids, ticket, (games) => {
      saveGames(db, games);
      for (const { id } of games) vanished.delete(id);
    });
    deleteGames(db, account.site, [...vanished]);
  }

  private async catchUp(download: Download): Promise<void> {
    const { db, account, depth } = download;
    const old = coverageOf(db, account);
    let fresh: Coverage | undefined;
    const reachedEnd = await this.stream(download, { sinceMs: old?.toMs, max: depth }, (fromMs, toMs) => {
      fresh = { fromMs, toMs, hasAllHistory: false };
      // With older games stored, a cut would leave a hole behind these: the cursor waits for the end.
      if (!old) saveCoverage(db, account, fresh);
    });
    if (!fresh) return;
    // `since` is inclusive, so only a stream that got back to the cursor's own game has closed the gap.
    if (old && fresh.fromMs <= old.toMs)
      saveCoverage(db, account, { ...old, toMs: Math.max(old.toMs, fresh.toMs) });
    else saveCoverage(db, account, { ...fresh, hasAllHistory: !old && reachedEnd });
  }

  private async reachBack(download: Download, old: Coverage): Promise<void> {
    const { db, account, depth } = download;
    const missing = depth - countGamesBetween(db, account, old.fromMs, old.toMs);
    if (missing <= 0) return;
    // The oldest millisecond is fetched again, in case a second game began in it.
    const span = {
      untilMs: old.fromMs + 1,
      max: missing + countGamesBetween(db, account, old.fromMs, old.fromMs),
    };
    let coverage = old;
    const hasAllHistory = await this.stream(download, span, (fromMs) => {
      coverage = { ...old, fromMs, hasAllHistory: false };
      saveCoverage(db, account, coverage);
    });
    // The oldest known game came again, and nothing before it.
    const isConfirmed = old.hasAllHistory && coverage !== old && coverage.fromMs === old.fromMs;
    saveCoverage(db, account, { ...coverage, hasAllHistory, isConfirmed });
  }

  /** Stores games as they come, and tells `onStored` their span so far. Returns whether no more were to be had. */
  private async stream(
    { db, account, depth, ticket, onGames }: Download,
    span: ExportSpan,
    onStored: (fromMs: number, toMs: number) => void,
  ): Promise<boolean> {
    let received = 0;
    let fromMs = Number.POSITIVE_INFINITY;
    let toMs = 0;
    await this.client.exportGames(account.name, span, ticket, (games, lines) => {
      saveGames(db, games);
      for (const { playedAtMs } of games) {
        fromMs = Math.min(fromMs, playedAtMs);
        toMs = Math.max(toMs, playedAtMs);
      }
      if (games.length > 0) onStored(fromMs, toMs);
      received += lines;
      onGames(depth - span.max + received);
    });
    return received < span.max;
  }
}
