import { type Guild, guildOf } from '../../../db/guilds.js';
import { isOnLeaderboard, joinLeaderboard, leaveLeaderboard } from '../../../db/leaderboards.js';
import { linksOf } from '../../../db/links.js';
import type { Leaderboard } from '../../coach/leaderboard/ranking.js';
import type { Absence, Trouble } from '../../coach/leaderboard/settings.js';
import type { Speed } from '../../games/timeControl.js';
import { Failure } from '../../problem.js';
import type { Services } from '../runtime/services.js';
import { rankedLinks, storedLeaderboard } from './leaderboard.js';

/** A server's leaderboard, as it stands for one member. */
export interface Membership {
  readonly leaderboard: Leaderboard;
  readonly speed: Speed | undefined;
  readonly hasJoined: boolean;
  /** Why they have no row, though they have joined. */
  readonly absence: Absence | undefined;
  readonly trouble: Trouble | undefined;
}

export function hasJoined({ db }: Services, guildId: string, userId: string): boolean {
  return isOnLeaderboard(db, guildId, userId);
}

export function join({ db }: Services, guildId: string, userId: string): void {
  if (linksOf(db, userId).length === 0) throw new Failure({ kind: 'linkFirst' });
  joinLeaderboard(db, guildId, userId, Date.now());
}

export function leave({ db }: Services, guildId: string, userId: string): void {
  leaveLeaderboard(db, guildId, userId);
}

function absenceOf({ db }: Services, guild: Guild, userId: string): Absence {
  if (rankedLinks(db, guild).some(([link]) => link.userId === userId)) return 'tooFewGames';
  return linksOf(db, userId).some(({ isProven }) => isProven || !guild.needsProof) ? 'barred' : 'unproven';
}

export async function membershipOf(services: Services, guildId: string, userId: string): Promise<Membership> {
  const guild = guildOf(services.db, guildId);
  const leaderboard = await storedLeaderboard(services, guild, Date.now());
  const isMember = hasJoined(services, guildId, userId);
  const isAbsent = isMember && !leaderboard.rows.some(({ id }) => id === userId);
  return {
    leaderboard,
    speed: guild.speed,
    hasJoined: isMember,
    absence: isAbsent ? absenceOf(services, guild, userId) : undefined,
    trouble: guild.trouble?.kind,
  };
}
