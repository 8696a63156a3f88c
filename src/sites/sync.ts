import {
  accountOf,
  isStored,
  markAsked,
  markSynced,
  type NamedAccount,
  syncedAt,
} from '../../db/accounts.js';
import { forgetAccount } from '../../db/forget.js';
import { renameLinks } from '../../db/links.js';
import type { Database } from '../../db/open.js';
import type { OnlineSite, SyncProgress } from '../games/sites.js';
import type { Priority, Ticket } from './queue.js';
import { AccountMoved, type ChessSite } from './site.js';

export interface SyncRequest {
  readonly account: NamedAccount;
  /** How many of the latest games should be stored afterwards. */
  readonly depth: number;
  readonly priority: Priority;
  /** If the last sync is more recent than this, new games are not looked for. */
  readonly freshMs?: number;
  readonly onProgress?: (progress: SyncProgress) => void;
}

interface Flight {
  readonly ticket: Ticket;
  readonly listeners: Set<SyncRequest['onProgress']>;
  readonly landed: Promise<void>;
}

/** Asking again this soon is answered from the database. */
const FRESH_MS = 2 * 60_000;

/** Keeps the database up to date with the sites, with one download at a time for each account. */
export class Sync {
  private readonly flights: Map<string, Flight> = new Map();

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

  /** Everyone who asks for a player during a download shares it, and then fetches only what they still lack. */
  private async share(request: SyncRequest): Promise<void> {
    const key = `${request.account.site} ${request.account.id}`;
    for (let flight = this.flights.get(key); flight; flight = this.flights.get(key)) {
      flight.listeners.add(request.onProgress);
      if (request.priority === 'command') flight.ticket.priority = 'command';
      await flight.landed;
    }
    const listeners = new Set([request.onProgress]);
    const tell = (progress: SyncProgress): void => {
      for (const listener of listeners) listener?.(progress);
    };
    const ticket: Ticket = {
      priority: request.priority,
      onPlace: (place) => tell({ stage: 'waiting', place }),
    };
    const landed = this.update(request, ticket, tell).finally(() => this.flights.delete(key));
    this.flights.set(key, { ticket, listeners, landed });
    await landed;
  }

  /** Its owner asked to be forgotten during the download, so the games that came since go too. */
  private forgetAgain(account: NamedAccount): void {
    markAsked(this.db, account, this.now());
    forgetAccount(this.db, account);
  }

  private async update(
    { account, depth, freshMs = FRESH_MS }: SyncRequest,
    ticket: Ticket,
    tell: (progress: SyncProgress) => void,
  ): Promise<void> {
    markAsked(this.db, account, this.now());
    const looksForNew = this.now() - (syncedAt(this.db, account) ?? Number.NEGATIVE_INFINITY) >= freshMs;
    const onGames = (games: number): void => tell({ stage: 'downloading', games, wanted: depth });
    try {
      await this.sites[account.site].download({ account, depth, looksForNew, ticket, onGames });
    } finally {
      if (this.db.open && !isStored(this.db, account)) this.forgetAgain(account);
    }
    if (looksForNew) markSynced(this.db, account, this.now());
  }
}
