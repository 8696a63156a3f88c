import { type Client, DiscordAPIError, RESTJSONErrorCodes } from 'discord.js';
import type { Logger } from 'pino';
import { markPosted, type Posting, postingsBehind, stopPosting } from '../../db/guilds.js';
import { boardAccounts, refreshAccounts, storedBoard } from '../app/board.js';
import type { Services } from '../app/services.js';
import { toMessage } from '../discord/message.js';
import { hashText } from '../stats/random.js';
import { leaderboardReply } from '../view/replies/leaderboard.js';
import { lastDueMs } from './week.js';

const GONE: readonly unknown[] = [RESTJSONErrorCodes.UnknownChannel, RESTJSONErrorCodes.UnknownGuild];

async function post(
  client: Client,
  services: Services,
  { guildId, channelId }: Posting,
  dueMs: number,
): Promise<void> {
  const channel = await client.channels.fetch(channelId);
  if (!channel?.isSendable()) return;
  const accounts = await refreshAccounts(services, boardAccounts(services, guildId));
  const message = await toMessage(
    leaderboardReply(await storedBoard(services, accounts), "This week's opening fitness"),
  );
  // Discord drops a repeat of the nonce, which covers a crash between the post and its record.
  await channel.send({ ...message, nonce: `${dueMs}-${hashText(guildId)}`, enforceNonce: true });
}

/** Posts wherever this week's board is still missing: late rather than never. */
export async function postDueBoards(client: Client, services: Services, log: Logger): Promise<void> {
  const dueMs = lastDueMs(Date.now());
  for (const posting of postingsBehind(services.db, dueMs)) {
    try {
      await post(client, services, posting, dueMs);
    } catch (error) {
      log.warn({ err: error, guild: posting.guildId }, 'the weekly post failed');
      // An outage is tried again at the next tick; a refusal would only be repeated.
      if (!(error instanceof DiscordAPIError)) continue;
      if (GONE.includes(error.code)) stopPosting(services.db, posting.guildId);
    }
    markPosted(services.db, posting.guildId, dueMs);
  }
}
