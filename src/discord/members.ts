import { type Client, DiscordAPIError, RESTJSONErrorCodes, Routes } from 'discord.js';
import { forgetGuild, knownGuildIds } from '../../db/forget.js';
import { leaveLeaderboard } from '../../db/leaderboards.js';
import type { Database } from '../../db/open.js';
import { type MemberList, markSeen, unseenMembers } from '../../db/presence.js';
import { registeredApplications } from '../../db/registrations.js';
import { removeStudent } from '../../db/students.js';

const GONE: readonly unknown[] = [RESTJSONErrorCodes.UnknownMember, RESTJSONErrorCodes.UnknownUser];
const SEEN_FOR_MS = 10 * 60_000;

export function isGone(error: unknown): boolean {
  return error instanceof DiscordAPIError && GONE.includes(error.code);
}

/** While Discord cannot say, they stay. Returns whether it could. */
export async function dropIfDeparted(
  client: Client,
  db: Database,
  list: MemberList,
  guildId: string,
  userId: string,
): Promise<boolean> {
  try {
    await client.rest.get(Routes.guildMember(guildId, userId));
    markSeen(db, list, guildId, userId, Date.now());
  } catch (error) {
    if (!isGone(error)) return false;
    leaveLeaderboard(db, guildId, userId);
    removeStudent(db, guildId, userId);
  }
  return true;
}

/**
 * Takes those who have left the server off its leaderboard and out of its class, the longest unseen first, until
 * the deadline. Each is asked for by id, because a list of members needs a privileged intent.
 */
export async function dropDeparted(
  client: Client,
  db: Database,
  list: MemberList,
  guildId: string,
  deadlineMs: number,
): Promise<void> {
  for (const userId of unseenMembers(db, list, guildId, Date.now() - SEEN_FOR_MS))
    if (Date.now() > deadlineMs || !(await dropIfDeparted(client, db, list, guildId, userId))) return;
}

/** Servers that removed the bot while it was down. One in an outage is still in the cache. */
export function forgetLostGuilds(client: Client<true>, db: Database): void {
  const known = knownGuildIds(db);
  const lost = known.filter((id) => !client.guilds.cache.has(id));
  // With another application's token, a test bot's for one, nearly every server looks lost.
  const isStranger =
    registeredApplications(db).some((id) => id !== client.application.id) && 2 * lost.length >= known.length;
  if (!isStranger) for (const id of lost) forgetGuild(db, id);
}
