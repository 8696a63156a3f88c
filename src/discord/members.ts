import { type Client, DiscordAPIError, RESTJSONErrorCodes, Routes } from 'discord.js';
import { forgetGuild, knownGuildIds } from '../../db/forget.js';
import { leaveLeaderboard, markSeen, unseenMembers } from '../../db/leaderboards.js';
import type { Database } from '../../db/open.js';
import { registeredApplications } from '../../db/registrations.js';

const GONE: readonly unknown[] = [RESTJSONErrorCodes.UnknownMember, RESTJSONErrorCodes.UnknownUser];
const SEEN_FOR_MS = 10 * 60_000;

/**
 * Takes those who have left the server off its leaderboard, the longest unseen first, until the deadline.
 * Each is asked for by id, because a list of members needs a privileged intent.
 */
export async function dropDeparted(
  client: Client,
  db: Database,
  guildId: string,
  deadlineMs: number,
): Promise<void> {
  for (const userId of unseenMembers(db, guildId, Date.now() - SEEN_FOR_MS)) {
    if (Date.now() > deadlineMs) return;
    try {
      await client.rest.get(Routes.guildMember(guildId, userId));
      markSeen(db, guildId, userId, Date.now());
    } catch (error) {
      // While Discord cannot say, everybody stays.
      if (!(error instanceof DiscordAPIError && GONE.includes(error.code))) return;
      leaveLeaderboard(db, guildId, userId);
    }
  }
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
