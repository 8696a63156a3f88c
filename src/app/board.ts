import { setImmediate } from 'node:timers/promises';
import { boardLinks, type Link } from '../../db/links.js';
import { type BoardEntry, boardEntryOf, type Leaderboard, leaderboardOf } from '../coach/leaderboard.js';
import { DEFAULT_WINDOW } from '../coach/sample.js';
import { Failure, isFailure } from '../problem.js';
import { groupBy } from '../stats/group.js';
import type { Services } from './services.js';
import { storedSample } from './siteSample.js';

/** An account that two members have linked counts once. */
export function boardAccounts({ db }: Services, guildId: string): Link[] {
  return Array.from(groupBy(boardLinks(db, guildId), ({ id }) => id).values(), ([first]) => first);
}

export async function storedBoard(services: Services, accounts: readonly Link[]): Promise<Leaderboard> {
  const entries: (BoardEntry | undefined)[] = [];
  for (const { name } of accounts) {
    entries.push(boardEntryOf(services.model(), storedSample(services, name, { maxGames: DEFAULT_WINDOW })));
    // A large board would otherwise hold other commands past Discord's three seconds.
    await setImmediate();
  }
  return leaderboardOf(entries);
}

/** Fetches each account's new games while Lichess answers, and returns the accounts that still exist. */
export async function refreshAccounts({ sync }: Services, accounts: readonly Link[]): Promise<Link[]> {
  const gone = new Set<Link>();
  for (const account of accounts) {
    try {
      await sync.sync({ name: account.name, depth: DEFAULT_WINDOW, priority: 'background' });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (isFailure(error, 'closedAccount', 'unknownAccount')) gone.add(account);
      else if (!isFailure(error, 'siteBusy')) break;
    }
  }
  return accounts.filter((account) => !gone.has(account));
}
