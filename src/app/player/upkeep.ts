import { coverageOf, type NamedAccount } from '../../../db/accounts.js';
import { countGamesBetween } from '../../../db/games.js';
import { isBarred, isLinked, saveStanding, uncheckedIds } from '../../../db/links.js';
import { type Database, inTransaction } from '../../../db/open.js';
import { Failure, isFailure, problemOf } from '../../base/problem.js';
import { LEADERBOARD_SPAN_MS } from '../../coach/club/leaderboard/form.js';
import { DEFAULT_WINDOW } from '../../coach/player/window.js';
import type { OnlineSite } from '../../games/sites.js';
import type { Services } from '../runtime/services.js';

/** Five seconds of Lichess's rate: the longest that a command waits behind a background download. */
const SLICE_GAMES = 100;
const MAX_SYNCED_GAMES = 600;

/** Fetches what reports and leaderboards need of a linked account, a slice at a time. Returns whether the site answered. */
export async function refreshAccount(
  { db, sync, owner }: Services,
  account: NamedAccount,
  freshMs?: number,
): Promise<boolean> {
  try {
    for (let depth = SLICE_GAMES; depth <= MAX_SYNCED_GAMES; depth += SLICE_GAMES) {
      // Its owner may have unlinked it since this was planned.
      if (!isLinked(db, account)) break;
      await sync.sync({ account, depth, priority: 'background', owner, freshMs });
      const coverage = coverageOf(db, account);
      if (!coverage || (depth >= DEFAULT_WINDOW && coverage.fromMs <= Date.now() - LEADERBOARD_SPAN_MS))
        break;
    }
  } catch (error) {
    if (!problemOf(error)) throw error;
    // A fault can be of one account alone, and must not hold up the others.
    if (isFailure(error, 'cancelled', 'siteFault')) return true;
    if (!isFailure(error, 'closedAccount', 'unknownAccount')) return false;
    saveStanding(db, account, true, Date.now());
  }
  return true;
}

function storedCount(db: Database, account: NamedAccount): number {
  return countGamesBetween(db, account, 0, Number.MAX_SAFE_INTEGER);
}

/**
 * Extends an account's stored games back to `depth`, a slice at a time, so that commands go ahead of each.
 * If the site fails, the rest is fetched another time.
 */
export async function fetchOlderGames(
  { db, sync, owner, signal }: Services,
  account: NamedAccount,
  depth: number,
  isWanted: () => boolean,
): Promise<void> {
  const before = storedCount(db, account);
  try {
    for (let wanted = before + SLICE_GAMES; wanted < depth + SLICE_GAMES; wanted += SLICE_GAMES) {
      if (!isWanted() || coverageOf(db, account)?.hasAllHistory) break;
      const freshMs = Number.POSITIVE_INFINITY;
      await sync.sync({
        account,
        depth: Math.min(wanted, depth),
        priority: 'background',
        owner,
        freshMs,
        signal,
      });
    }
  } catch (error) {
    if (!problemOf(error)) throw error;
  }
}

interface StandingCheck {
  readonly site: OnlineSite;
  /** Accounts checked since then are left alone. */
  readonly sinceMs: number;
  /** Only this server's leaderboard. */
  readonly guildId?: string;
}

/** Asks about one batch of accounts: are they closed or flagged? */
export async function checkStandings(
  { db, sites }: Services,
  { site, sinceMs, guildId }: StandingCheck,
): Promise<'checked' | 'noneLeft' | 'failed'> {
  const ids = uncheckedIds(db, site, sinceMs, guildId).slice(0, sites[site].accountsPerCheck);
  if (ids.length === 0) return 'noneLeft';
  try {
    const barred = await sites[site].barredAmong(ids, { priority: 'background' }, (id) =>
      isBarred(db, { site, id }),
    );
    inTransaction(db, () => {
      for (const id of ids) saveStanding(db, { site, id }, barred.includes(id), Date.now());
    });
    return 'checked';
  } catch (error) {
    // The last answer stands until the site gives another.
    if (error instanceof Failure) return 'failed';
    throw error;
  }
}
