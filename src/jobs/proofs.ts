import { linkOn, linksAwaitingProof } from '../../db/links.js';
import { settleProof } from '../app/club/linking.js';
import type { Services } from '../app/services.js';
import { Failure, isFailure } from '../problem.js';

/** Chess.com may show a new code only a day later, so the bot keeps looking on the player's behalf. */
export async function recheckProofs({ db, sites }: Services, signal: AbortSignal): Promise<void> {
  for (const { userId, site, id, name } of linksAwaitingProof(db, 'chesscom', Date.now())) {
    if (signal.aborted) return;
    try {
      const profile = await sites[site].profile(name, { priority: 'background' });
      const link = linkOn(db, userId, site);
      if (link?.id === id) settleProof(db, link, profile);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!isFailure(error, 'closedAccount', 'unknownAccount')) return;
    }
  }
}
