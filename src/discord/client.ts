import { Client, Events, GatewayIntentBits, Options } from 'discord.js';
import { errorCode, Failure } from '../base/problem.js';

export function createClient(apiUrl: string): Client {
  return new Client({
    // As many as Discord asks for, all in this process, which keeps the one queue for each site.
    shards: 'auto',
    intents: [GatewayIntentBits.Guilds],
    allowedMentions: { parse: [] },
    rest: { api: apiUrl },
    // Every interaction brings its user and message along, so nobody's name need stay in memory.
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
      UserManager: { maxSize: 0, keepOverLimit: ({ id, client }) => id === client.user?.id },
      GuildMemberManager: { maxSize: 0, keepOverLimit: ({ id, client }) => id === client.user.id },
    }),
  });
}

/** Resolves once the bot is logged in and answering. */
export async function logIn(client: Client, token: string): Promise<Client<true>> {
  const ready = new Promise<Client<true>>((resolve) => client.once(Events.ClientReady, resolve));
  try {
    await client.login(token);
  } catch (error) {
    const isRejected = errorCode(error) === 'TokenInvalid' || String(error).includes('Authentication failed');
    throw new Failure({ kind: isRejected ? 'discordTokenRejected' : 'discordUnreachable' }, { cause: error });
  }
  return ready;
}
