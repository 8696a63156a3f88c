import {
  type Account,
  accountOf,
  markLookedUp,
  markSynced,
  type NamedAccount,
  syncedAt,
} from '../../db/accounts.js';
import { renameLinks } from '../../db/links.js';
import { type Database, untilCancelled } from '../../db/open.js';
import { untilAborted } from '../base/abort.js';
import { Failure, isFailure } from '../base/problem.js';
import type { Priority, Ticket } from '../base/queue.js';
import type { OnlineSite, SyncProgress } from '../games/sites.js';
import { AccountMoved, type ChessSite } from './site.js';

interface SyncRequest {
  readonly account: NamedAccount;
  /** How many of the latest games should be stored afterwards. */
  readonly depth: number;
  readonly priority: Priority;
  readonly owner?: string;
  /** If the last sync is more recent than this, new games are not looked for. */
  readonly freshMs?: number;
  readonly onProgress?: (progress: SyncProgress) => void;
  /** Ends the wait, and the download too if nobody else wants it. */
  readonly signal?: AbortSignal;
}

interface SharedDownload {
  readonly askers: Set<SyncRequest>;
  readonly controller: AbortController;
  readonly done: Promise<void>;
}

function keyOf({ site, id }: Account): string {
  return `${site} ${id}`;
}

/** Asking again this soon is answered from the database. */
const FRESH_MS = 2 * 60_000;

/** Keeps the database up to date with the sites, with one download at a time for each account. */
export class Sync {
  private readonly downloads: Map<string, SharedDownload> = new Map();

  constructor(
    private readonly db: Database,
    private readonly sites: Readonly<Record<OnlineSite, ChessSite>>,
    private readonly now: () => number = Date.now,
  ) {}

  /** Returns the account as it is called now; links follow a change of name. */
  async sync(request: SyncRequest): Promise<NamedAccount> {
    try {
      await this.share(request);
      return request.account;
    } catch (error) {
      if (!(error instanceof AccountMoved)) throw error;
      const account = accountOf(request.account.site, error.newName);
      renameLinks(this.db, request.account, account);
      await this.share({ ...request, account });
      return account;
    }
  }

  /** For an account that has just been forgotten: its download stores nothing more. */
  cancel(account: Account): void {
    this.downloads.get(keyOf(account))?.controller.abort(new Failure({ kind: 'cancelled' }));
  }

  /** Everyone who asks for a player during a download shares it, and then fetches only what they still lack. */
  private async share(request: SyncRequest): Promise<void> {
    for (;;) {
      request.signal?.throwIfAborted();
      const earlier = this.downloads.get(keyOf(request.account));
      const { askers, controller, done } = earlier ?? this.start(request);
      askers.add(request);
      try {
        await untilAborted(done, request.signal);
        if (!earlier) return;
      } catch (error) {
        // Somebody who looks up a forgotten player still gets their public games, but the bot does not by itself.
        const isForgotten = isFailure(error, 'cancelled') && request.priority === 'background';
        if (!controller.signal.aborted || isForgotten) throw error;
      } finally {
        askers.delete(request);
        if (askers.size === 0) controller.abort();
      }
    }
  }

  private start(request: SyncRequest): SharedDownload {
    const key = keyOf(request.account);
    const askers = new Set([request]);
    const controller = new AbortController();
    const done = this.update(request, askers, controller.signal).finally(() => this.downloads.delete(key));
    const download = { askers, controller, done };
    this.downloads.set(key, download);
    return download;
  }

  private async update(
    { account, depth, freshMs = FRESH_MS }: SyncRequest,
    askers: ReadonlySet<SyncRequest>,
    signal: AbortSignal,
  ): Promise<void> {
    const db = untilCancelled(this.db, signal);
    const tell = (progress: SyncProgress): void => {
      for (const { onProgress } of askers) onProgress?.(progress);
    };
    const ticket: Ticket = {
      signal,
      onPlace: (place) => tell({ stage: 'waiting', place }),
      get priority(): Priority {
        return [...askers].some(({ priority }) => priority === 'command') ? 'command' : 'background';
      },
      get owner(): string | undefined {
        return [...askers].find(({ priority }) => priority === ticket.priority)?.owner;
      },
    };
    markLookedUp(db, account, this.now());
    const looksForNew = this.now() - (syncedAt(db, account) ?? Number.NEGATIVE_INFINITY) >= freshMs;
    const onGames = (games: number): void => tell({ stage: 'downloading', games, wanted: depth });
    await this.sites[account.site].download({ db, account, depth, looksForNew, ticket, onGames });
    if (looksForNew) markSynced(db, account, this.now());
  }
}
