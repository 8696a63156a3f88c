import type { NamedAccount } from '../../db/accounts.js';
import type { Database } from '../../db/open.js';
import type { Ticket } from '../base/queue.js';

export interface Profile {
  /** In the owner's letter case. */
  readonly name: string;
  /** The parts that only the owner can write. */
  readonly ownText: string;
  /** For breaking the site's rules. */
  readonly isFlagged: boolean;
}

export interface Download {
  /** It refuses every query once the download is cancelled. */
  readonly db: Database;
  readonly account: NamedAccount;
  /** How many of the latest games should be stored afterwards. */
  readonly depth: number;
  /** False if the last look for new games is recent enough. */
  readonly looksForNew: boolean;
  readonly ticket: Ticket;
  /** How many of those games have been stored so far. */
  readonly onGames: (games: number) => void;
}

/** What `download` throws when the account has changed its name. */
export class AccountMoved extends Error {
  constructor(readonly newName: string) {
    super(newName);
  }
}

/** A chess site, as the rest of the program sees it. Make one of each for the process: it holds the queue. */
export interface ChessSite {
  /** How many accounts `barredAmong` takes at once. */
  readonly accountsPerCheck: number;
  /** How many requests are in its queue. */
  readonly waiting: number;
  /** Fails for an unknown or closed account. */
  profile(name: string, ticket: Ticket): Promise<Profile>;
  /**
   * The ids of those that are gone, closed or flagged for breaking the site's rules. `wasBarred` answers for one
   * on which the site fails.
   */
  barredAmong(ids: readonly string[], ticket: Ticket, wasBarred: (id: string) => boolean): Promise<string[]>;
  /** Stores the games that the database lacks. */
  download(download: Download): Promise<void>;
  close(): Promise<void>;
}
