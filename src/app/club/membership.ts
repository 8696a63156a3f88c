import { type Guild, guildOf } from '../../../db/guilds.js';
import {
  isNamed,
  isOnLeaderboard,
  joinLeaderboard,
  leaveLeaderboard,
  saveNaming,
} from '../../../db/leaderboards.js';
import { linksOf } from '../../../db/links.js';
import { Failure } from '../../base/problem.js';
import type { Leaderboard } from '../../coach/club/leaderboard/ranking.js';
import type { Absence, Trouble } from '../../coach/club/leaderboard/settings.js';
import type { Speed } from '../../games/timeControl.js';
import type { Services } from '../runtime/services.js';
import { storedLeaderboard } from './leaderboard.js';

/** A server's leaderboard, as it stands for one member. */
interface Membership {
  readonly leaderboard: Leaderboard;
  readonly speed: Speed | undefined;
  readonly hasJoined: boolean;
  readonly isNamed: boolean;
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

/** Whether a position of the week from their games may have their name. */
export function agreeToNaming({ db }: Services, guildId: string, userId: string, agrees: boolean): void {
  saveNaming(db, guildId, userId, agrees);
}

function absenceOf({ db }: Services, guild: Guild, { unranked }: Leaderboard, userId: string): Absence {
  const games = unranked.find(({ id }) => id === userId)?.games;
  if (games !== undefined) return { kind: 'tooFewGames', games };
  return {
    kind: linksOf(db, userId).some(({ isProven }) => isProven || !guild.needsProof) ? 'barred' : 'unproven',
  };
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
    isNamed: isNamed(services.db, guildId, userId),
    absence: isAbsent ? absenceOf(services, guild, leaderboard, userId) : undefined,
    trouble: guild.trouble?.kind,
  };
}
