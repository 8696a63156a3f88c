import { syncedAt } from '../../../db/accounts.js';
import { countGamesBetween } from '../../../db/games.js';
import { byColour } from '../../chess/colour.js';
import type { OwnGames } from '../../coach/explorer/browser.js';
import { scoredGames } from '../../coach/explorer/records.js';
import { accountsOf, loadMember } from '../member.js';
import type { Services } from '../runtime/services.js';

/** Each takes about 200 kB. */
const MOST_REMEMBERED = 30;

/** By the accounts and the state of their games, the oldest first. Reading them again would double a step's time. */
const remembered = new Map<string, OwnGames>();

/** Those that the member's reports rest on. Nothing if there are none. */
export function ownGames(services: Services, userId: string): OwnGames | undefined {
  const { db } = services;
  const key = JSON.stringify(
    accountsOf(services, userId).map((account) => [
      account.site,
      account.id,
      syncedAt(db, account),
      countGamesBetween(db, account, 0, Number.MAX_SAFE_INTEGER),
    ]),
  );
  if (!remembered.has(key)) {
    const { sample, popular } = loadMember(services, userId);
    if (sample.games.length === 0) return undefined;
    remembered.set(key, {
      games: byColour((colour) => scoredGames(sample, colour)),
      cohorts: popular.cohorts,
    });
    for (const oldest of [...remembered.keys()].slice(0, -MOST_REMEMBERED)) remembered.delete(oldest);
  }
  return remembered.get(key);
}

/** They are not held by member, and are soon read again. */
export function forgetOwnGames(): void {
  remembered.clear();
}
