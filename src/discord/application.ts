import { DiscordAPIError, REST, type RouteLike, Routes } from 'discord.js';
import { z } from 'zod';
import { Failure } from '../base/problem.js';
import { INVITE_PERMISSIONS } from './permissions.js';

const applicationSchema = z.object({
  id: z.string().regex(/^\d+$/),
  interactions_endpoint_url: z.string().nullish(),
  install_params: z.object({ scopes: z.array(z.string()) }).nullish(),
});

const gatewaySchema = z.object({
  shards: z.number(),
  session_start_limit: z.object({ total: z.number(), remaining: z.number(), reset_after: z.number() }),
});

/** Asks without logging in to the gateway, so a running bot is not disturbed. */
async function ask<T>(token: string, apiUrl: string, route: RouteLike, schema: z.ZodType<T>): Promise<T> {
  try {
    return schema.parse(await new REST({ api: apiUrl, retries: 0 }).setToken(token).get(route));
  } catch (error) {
    const isRejected = error instanceof DiscordAPIError && error.status === 401;
    throw new Failure({ kind: isRejected ? 'discordTokenRejected' : 'discordUnreachable' }, { cause: error });
  }
}

interface Application {
  readonly id: string;
  readonly hasEndpoint: boolean;
  /** Whether Discord's own "Add App" button adds the commands without the bot. */
  readonly installsCommandsOnly: boolean;
}

export async function ownApplication(token: string, apiUrl: string): Promise<Application> {
  const application = await ask(token, apiUrl, Routes.currentApplication(), applicationSchema);
  return {
    id: application.id,
    hasEndpoint: Boolean(application.interactions_endpoint_url),
    installsCommandsOnly: application.install_params?.scopes.includes('bot') === false,
  };
}

/**
 * Discord resets a token that has used up the day's logins, as a crash loop would. Once half are gone,
 * each start waits for so long that half of the rest would last out the day.
 */
export async function loginDelayMs(token: string, apiUrl: string): Promise<number> {
  const { shards, session_start_limit } = await ask(token, apiUrl, Routes.gatewayBot(), gatewaySchema);
  const { total, remaining, reset_after } = session_start_limit;
  return 2 * remaining >= total ? 0 : Math.min(1, (2 * shards) / remaining) * reset_after;
}

export function inviteUrl(applicationId: string): string {
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${INVITE_PERMISSIONS}`;
}
