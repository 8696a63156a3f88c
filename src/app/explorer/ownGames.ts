import { syncedAt } from '../../../db/accounts.js';
import { countGamesBetween } from '../../../db/games.js';
import { byColour } from '../../chess/colour.js';
import type { OwnGames } from '../../coach/explorer/browser.js';
import { scoredGames } from '../../coach/explorer/records.js';
import { accountsOf, loadMember } from '../member.js';
import type { Services } from '../runtime/services.js';

/** Those that the member's reports rest on. Nothing if there are none. */
export function ownGames(services: Services, userId: string): OwnGames | undefined {
  const { db, readGames } = services;
  const key = JSON.stringify(
    accountsOf(services, userId).map((account) => [
      account.site,
      account.id,
      syncedAt(db, account),
      countGamesBetween(db, account, 0, Number.MAX_SAFE_INTEGER),
    ]),
  );
  if (!readGames.ofMembers.has(key)) {
    const { sample, popular } = loadMember(services, userId);
    if (sample.games.length === 0) return undefined;
    readGames.ofMembers.set(key, {
      games: byColour((colour) => scoredGames(sample, colour)),
      cohorts: popular.cohorts,
    });
  }
  return readGames.ofMembers.get(key);
}
