import { bookOf } from '../../../db/books.js';
import { type BrowserView, browserView } from '../../coach/explorer/browser.js';
import type { Place } from '../../coach/explorer/place.js';
import { NO_GAMES } from '../../coach/player/sample.js';
import { anybody } from '../anybody.js';
import { loadMember } from '../member.js';
import type { Services } from '../runtime/services.js';
import { keptPreparation } from '../training/prep.js';
import { opponentGames } from './opponentGames.js';
import { ownGames } from './ownGames.js';

/** From what is stored, so it waits for neither a site nor the engine. Without a viewer, it is fit for anybody's eyes. */
export async function browse(
  services: Services,
  place: Place,
  viewerId: string | undefined,
): Promise<BrowserView> {
  if (viewerId === undefined) return browserView(anybody(services), place);
  const member = loadMember(services, viewerId, NO_GAMES);
  const kept = place.prepKey === undefined ? undefined : keptPreparation(member, place.prepKey);
  const against = kept && { name: kept.opponent, games: await opponentGames(services, kept) };
  return browserView(member, place, {
    book: bookOf(services.db, viewerId, place.colour),
    played: ownGames(services, viewerId),
    against,
  });
}
