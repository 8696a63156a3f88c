import {
  leaderboardLinks,
  removalsOf,
  removeFromLeaderboard,
  restoreToLeaderboard,
} from '../../../db/leaderboards.js';
import { Failure } from '../../base/problem.js';
import { playerId } from '../../games/game.js';
import type { OnlineSite } from '../../games/sites.js';
import type { Services } from '../runtime/services.js';

/** A name on the board, as an admin has typed it. */
export interface TypedName {
  readonly name: string;
  readonly site?: OnlineSite;
}

/** Without a site, the name must not be one member's on Lichess and another's on Chess.com. */
function meant<T extends { site: OnlineSite; userId: string | null }>(
  all: readonly T[],
  { name, site }: TypedName,
): T[] {
  const matches = all.filter((each) => each.site === (site ?? each.site));
  const isAmbiguous = matches.some((a) => matches.some((b) => a.site !== b.site && a.userId !== b.userId));
  if (isAmbiguous) throw new Failure({ kind: 'nameOnBothSites', name });
  return matches;
}

/** Returns whether it was on the board. */
export function removeEntry({ db }: Services, guildId: string, entry: TypedName): boolean {
  const links = meant(
    leaderboardLinks(db, guildId).filter(({ id }) => id === playerId(entry.name)),
    entry,
  );
  for (const link of links) removeFromLeaderboard(db, guildId, link);
  return links.length > 0;
}

/** Returns whether it had been removed. */
export function restoreEntry({ db }: Services, guildId: string, entry: TypedName): boolean {
  const removals = meant(removalsOf(db, guildId, playerId(entry.name)), entry);
  for (const removal of removals) restoreToLeaderboard(db, guildId, removal);
  return removals.length > 0;
}
