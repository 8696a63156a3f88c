import { type Client, DiscordAPIError, Routes, SnowflakeUtil } from 'discord.js';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { PostAttempt } from '../../db/guilds.js';
import { makeButtonId } from '../discord/buttonId.js';
import { readsHistory } from '../discord/permissions.js';
import { ownPlaceButton } from '../view/replies/weeklyPost.js';

/** Discord drops a message that repeats a nonce "for a few minutes". */
const NONCE_LIFE_MS = 2 * 60_000;
/** Between this machine's clock and Discord's. */
const CLOCK_SKEW_MS = 60_000;

const messagesSchema = z.array(
  z.object({
    components: z
      .array(z.object({ components: z.array(z.object({ custom_id: z.string().optional() })).default([]) }))
      .default([]),
  }),
);

/** Of the first hundred messages after that id. */
export async function buttonIdsAfter(client: Client, channelId: string, after: bigint): Promise<string[]> {
  const query = new URLSearchParams({ after: String(after), limit: '100' });
  return messagesSchema
    .parse(await client.rest.get(Routes.channelMessages(channelId), { query }))
    .flatMap(({ components }) => components.flatMap((row) => row.components))
    .flatMap(({ custom_id }) => custom_id ?? []);
}

/** Whether a post that was cut off by a crash or an outage must be taken as made. */
export async function mayHaveArrived(
  client: Client<true>,
  { week, atMs, channelId }: PostAttempt,
  log: Logger,
): Promise<boolean> {
  const after = SnowflakeUtil.generate({ timestamp: atMs - CLOCK_SKEW_MS });
  // A channel that is gone or closed to the bot cannot show a post twice.
  const channel = await client.channels.fetch(channelId, { force: true }).catch((error: unknown) => {
    if (!(error instanceof DiscordAPIError)) throw error;
  });
  if (!channel?.isTextBased() || channel.isDMBased()) return false;

  if (readsHistory(channel.permissionsFor(client.user)))
    return (await buttonIdsAfter(client, channelId, after)).includes(
      makeButtonId(ownPlaceButton(week), undefined),
    );
  if (Date.now() - atMs < NONCE_LIFE_MS) return false;
  const { lastMessageId } = channel;
  if (lastMessageId === null || BigInt(lastMessageId) < after) return false;
  log.warn(
    { channel: channelId },
    'a weekly post may be missing: without Read Message History it is not sent again',
  );
  return true;
}
