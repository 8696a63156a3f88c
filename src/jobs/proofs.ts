import { linkOn, linksAwaitingProof } from '../../db/links.js';
import { settleProof } from '../app/player/linking.js';
import type { Services } from '../app/runtime/services.js';
import { Failure, isFailure } from '../base/problem.js';
import { ONLINE_SITES, SITES } from '../games/sites.js';

/** Chess.com may show a new code only a day later, so the bot keeps looking on the player's behalf. */
export async function recheckProofs({ db, sites }: Services, signal: AbortSignal): Promise<void> {
  const cached = ONLINE_SITES.filter((site) => SITES[site].codePlace.isCached);
  for (const { userId, site, id, name } of cached.flatMap((each) =>
    linksAwaitingProof(db, each, Date.now()),
  )) {
    if (signal.aborted) return;
    try {
      const profile = await sites[site].profile(name, { priority: 'background' });
      const link = linkOn(db, userId, site);
      if (link?.id === id) settleProof(db, link, profile);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!isFailure(error, 'closedAccount', 'unknownAccount', 'siteFault')) return;
    }
  }
}
