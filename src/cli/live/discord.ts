import { type Client, DiscordAPIError, type Guild, Routes, SnowflakeUtil } from 'discord.js';
import { untilAborted, withTimeLimit } from '../../base/abort.js';
import { Failure } from '../../base/problem.js';
import { HOUR_MS } from '../../base/time.js';
import { createClient, logIn } from '../../discord/client.js';
import { isGone } from '../../discord/members.js';
import { missingToPost, readsHistory } from '../../discord/permissions.js';
import { buttonIdsAfter } from '../../jobs/postTrace.js';
import { counted } from '../../view/words.js';
import { assume, needed, type Probes } from './probes.js';

const LOGIN_LIMIT_MS = 30_000;
const GATEWAY_LIMIT_MS = 5000;

async function probeServer(probes: Probes, server: () => Guild): Promise<void> {
  const isMember = (userId: string): Promise<boolean> =>
    server()
      .client.rest.get(Routes.guildMember(server().id, userId))
      .then(
        () => true,
        (error: unknown) => {
          if (isGone(error)) return false;
          assume(
            !(error instanceof DiscordAPIError),
            `A member's look-up got an error that the bot does not know: ${error}.`,
          );
          throw error;
        },
      );
  await probes.run('member', async () => {
    assume(await isMember(server().client.user.id), 'The bot is not found among the members of its server.');
    // No user has a server's id.
    assume(!(await isMember(server().id)), 'Somebody who does not exist is found among the members.');
    return 'One who is in the server is told from one who is not.';
  });
  await probes.run('members by id', async () => {
    const { members, client } = server();
    const found = await members.fetch({ user: [client.user.id], time: GATEWAY_LIMIT_MS });
    assume(found.has(client.user.id), 'The gateway does not find the bot in its server.');
    return 'The gateway finds them without a privileged intent.';
  });
  await probes.run('channel', async () => {
    const { channels, client } = server();
    const open = channels.cache.find((channel) => {
      const granted = channel.permissionsFor(client.user);
      return channel.isTextBased() && granted && missingToPost(granted).length === 0 && readsHistory(granted);
    });
    const { id } = needed(open, 'the bot may not post and read in any channel of its first server');
    const channel = await client.channels.fetch(id, { force: true });
    assume(channel?.isTextBased(), 'A text channel came back as something else.');
    await buttonIdsAfter(client, id, SnowflakeUtil.generate({ timestamp: Date.now() - HOUR_MS }));
    return 'Its history can be read, to find a post again after a crash.';
  });
}

/** It only reads, and answers no command, so a bot that is running is not disturbed. It takes one of the day's logins. */
export async function probeDiscord(probes: Probes, token: string | undefined, apiUrl: string): Promise<void> {
  const connecting = createClient(apiUrl);
  let client: Client<true> | undefined;
  try {
    await probes.run('login', async () => {
      const limit = { ms: LOGIN_LIMIT_MS, reason: new Failure({ kind: 'discordUnreachable' }) };
      const login = logIn(connecting, needed(token, 'the check of Discord above must pass first'));
      client = await withTimeLimit(limit, (signal) => untilAborted(login, signal));
      return `The gateway takes the bot, which is in ${counted(client.guilds.cache.size, 'server')}.`;
    });
    await probeServer(probes, () =>
      needed(
        needed(client, 'it needs a login').guilds.cache.find(({ channels }) => channels.cache.size > 0),
        'invite the bot to a server first',
      ),
    );
  } finally {
    await connecting.destroy();
  }
}
