import { Client, Events, GatewayIntentBits } from 'discord.js';
import { errorCode, Failure } from '../problem.js';
import { type Router, route } from './router.js';

/** Resolves once the bot is logged in and answering. */
export async function connect(token: string, apiUrl: string, router: Router): Promise<Client<true>> {
  const client = new Client({
    intents: [GatewayIntentBits.Guilds],
    allowedMentions: { parse: [] },
    rest: { api: apiUrl },
  });
  client.on(Events.InteractionCreate, (interaction) => void route(interaction, router));
  client.on(Events.Error, (error) => router.log.error({ err: error }, 'the Discord client failed'));
  const ready = new Promise<Client<true>>((resolve) => client.once(Events.ClientReady, resolve));
  try {
    await client.login(token);
  } catch (error) {
    const isRejected = errorCode(error) === 'TokenInvalid' || String(error).includes('Authentication failed');
    throw new Failure({ kind: isRejected ? 'discordTokenRejected' : 'discordUnreachable' }, { cause: error });
  }
  return ready;
}
