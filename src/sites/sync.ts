import { type Account, type Coverage, saveSyncState, syncStateOf } from '../../db/accounts.js';
import { countGamesBetween, deleteGames, ongoingGameIds, saveGames } from '../../db/games.js';
import type { Database } from '../../db/open.js';
import { playerId } from '../games/game.js';
import { type ExportSpan, type LichessClient, MAX_IDS_PER_EXPORT } from './lichess.js';
import type { Priority } from './queue.js';

export type SyncProgress = { stage: 'waiting' } | { stage: 'downloading'; games: number; wanted: number };

export interface SyncRequest {
  readonly name: string;
  /** How many of the latest games should be stored afterwards. */
  readonly depth: number;
  readonly priority: Priority;
  /** If the last sync is more recent than this, new games are not looked for. */
  readonly freshMs?: number;
  readonly onProgress?: (progress: SyncProgress) => void;
}

interface Flight {
  readonly listeners: Set<SyncRequest['onProgress']>;
  readonly landed: Promise<void>;
}

/** Asking again this soon is answered from the database. */
const FRESH_MS = 2 * 60_000;

export function lichessAccount(name: string): Account {
  return { site: 'lichess', id: playerId(name) };
}

/** Keeps the database up to date with Lichess, fetching only what it lacks. */
export class LichessSync {
  private readonly flights: Map<string, Flight> = new Map();

  constructor(
    private readonly db: Database,
    private readonly client: LichessClient,
    private readonly now: () => number = Date.now,
  ) {}

  /** Everyone who asks for a player during a download shares it, and then fetches only what they still lack. */
  async sync(request: SyncRequest): Promise<void> {
    const id = playerId(request.name);
    for (let flight = this.flights.get(id); flight; flight = this.flights.get(id)) {
      flight.listeners.add(request.onProgress);
      await flight.landed;
    }
    const listeners = new Set([request.onProgress]);
    const onProgress = (progress: SyncProgress): void => {
      for (const listener of listeners) listener?.(progress);
    };
    const landed = this.update({ ...request, onProgress }).finally(() => this.flights.delete(id));
    this.flights.set(id, { listeners, landed });
    await landed;
  }

  private async update(request: SyncRequest): Promise<void> {
    const account = lichessAccount(request.name);
    const { syncedAtMs = Number.NEGATIVE_INFINITY } = syncStateOf(this.db, account);
    if (this.now() - syncedAtMs >= (request.freshMs ?? FRESH_MS)) {
      await this.revisitOngoing(account, request.priority);
      await this.catchUp(account, request);
    }
    await this.reachBack(account, request);
  }

  /** A game that began before the cursor can end after it, so unfinished ones are fetched again by id. */
  private async revisitOngoing(account: Account, priority: Priority): Promise<void> {
    const ids = ongoingGameIds(this.db, account).slice(0, MAX_IDS_PER_EXPORT);
    if (ids.length === 0) return;
    const vanished = new Set(ids);
    await this.client.exportByIds(ids, priority, (games) => {
      saveGames(this.db, games);
      for (const { id } of games) vanished.delete(id);
    });
    deleteGames(this.db, account.site, [...vanished]);
  }

  private async catchUp(account: Account, request: SyncRequest): Promise<void> {
    const old = syncStateOf(this.db, account).coverage;
    let fresh: Coverage | undefined;
    const reachedEnd = await this.download(
      request,
      { sinceMs: old?.toMs, max: request.depth },
      (fromMs, toMs) => {
        fresh = { fromMs, toMs, hasAllHistory: false };
        // With older games stored, a cut would leave a hole behind these: the cursor waits for the end.
        if (!old) saveSyncState(this.db, account, { coverage: fresh });
      },
    );
    let coverage = fresh ?? old;
    // `since` is inclusive, so only a stream that got back to the cursor's own game has closed the gap.
    if (fresh && old && fresh.fromMs <= old.toMs) coverage = { ...old, toMs: Math.max(old.toMs, fresh.toMs) };
    else if (fresh && !old && reachedEnd) coverage = { ...fresh, hasAllHistory: true };
    saveSyncState(this.db, account, { coverage, syncedAtMs: this.now() });
  }

  private async reachBack(account: Account, request: SyncRequest): Promise<void> {
    const { coverage: old, syncedAtMs } = syncStateOf(this.db, account);
    if (!old || old.hasAllHistory) return;
    const missing = request.depth - countGamesBetween(this.db, account, old.fromMs, old.toMs);
    if (missing <= 0) return;
    // The oldest millisecond is fetched again, in case a second game began in it.
    const span = {
      untilMs: old.fromMs + 1,
      max: missing + countGamesBetween(this.db, account, old.fromMs, old.fromMs),
    };
    let coverage = old;
    const hasAllHistory = await this.download(request, span, (fromMs) => {
      coverage = { ...old, fromMs };
      saveSyncState(this.db, account, { coverage, syncedAtMs });
    });
    saveSyncState(this.db, account, { coverage: { ...coverage, hasAllHistory }, syncedAtMs });
  }

  /** Stores games as they come, and tells `onStored` their span so far. Returns whether no more were to be had. */
  private async download(
    { name, priority, onProgress }: SyncRequest,
    span: ExportSpan,
    onStored: (fromMs: number, toMs: number) => void,
  ): Promise<boolean> {
    let [received, fromMs, toMs] = [0, Number.POSITIVE_INFINITY, 0];
    if (this.client.queue.isBlocked) onProgress?.({ stage: 'waiting' });
    await this.client.exportGames(name, span, priority, (games, lines) => {
      saveGames(this.db, games);
      for (const { playedAtMs } of games)
        [fromMs, toMs] = [Math.min(fromMs, playedAtMs), Math.max(toMs, playedAtMs)];
      if (games.length > 0) onStored(fromMs, toMs);
      received += lines;
      onProgress?.({ stage: 'downloading', games: received, wanted: span.max });
    });
    return received < span.max;
  }
}
