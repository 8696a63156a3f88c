import { type Client, Status } from 'discord.js';
import type { Database } from '../../db/open.js';
import { unseenMembers } from '../../db/presence.js';
import { waitAtMost } from '../base/abort.js';
import { range } from '../stats/group.js';
import { dropIfDeparted } from './members.js';

/** Discord's limit for a request by id, which needs no privileged intent. */
const IDS_A_REQUEST = 100;
const GATEWAY_MS = 2000;

/** Those whom the gateway finds in the server. Nobody, if it does not answer. */
async function foundAmong(client: Client, guildId: string, userIds: readonly string[]): Promise<string[]> {
  const guild = client.guilds.cache.get(guildId);
  if (guild?.shard.status !== Status.Ready) return [];
  const answers = await Promise.allSettled(
    range(Math.ceil(userIds.length / IDS_A_REQUEST)).map((n) =>
      guild.members.fetch({
        user: userIds.slice(n * IDS_A_REQUEST, (n + 1) * IDS_A_REQUEST),
        time: GATEWAY_MS,
      }),
    ),
  );
  return answers.flatMap((answer) => (answer.status === 'fulfilled' ? [...answer.value.keys()] : []));
}

/**
 * Takes all who have left the server out of its class, however lately they were seen, and waits `patienceMs` at
 * most. Leaving deletes homework, so whoever the gateway does not find is asked for again, alone.
 */
export async function checkClass(
  client: Client,
  db: Database,
  guildId: string,
  patienceMs: number,
): Promise<void> {
  const deadlineMs = Date.now() + patienceMs;
  const check = async (): Promise<void> => {
    const userIds = unseenMembers(db, 'students', guildId, Number.POSITIVE_INFINITY);
    const found = new Set(await foundAmong(client, guildId, userIds));
    for (const userId of userIds.filter((id) => !found.has(id)))
      if (Date.now() > deadlineMs || !(await dropIfDeparted(client, db, 'students', guildId, userId))) return;
  };
  // Discord's rate limit can hold one request past the deadline.
  await waitAtMost(patienceMs, check());
}
