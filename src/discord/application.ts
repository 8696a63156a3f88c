import { DiscordAPIError, REST, Routes } from 'discord.js';
import { z } from 'zod';
import { Failure } from '../problem.js';
import { INVITE_PERMISSIONS } from './permissions.js';

const applicationSchema = z.object({
  id: z.string().regex(/^\d+$/),
  interactions_endpoint_url: z.string().nullish(),
});

/** Asks without logging in to the gateway, so a running bot is not disturbed. */
export async function ownApplication(
  token: string,
  apiUrl: string,
): Promise<{ id: string; hasEndpoint: boolean }> {
  try {
    const rest = new REST({ api: apiUrl, retries: 0 }).setToken(token);
    const { id, interactions_endpoint_url } = applicationSchema.parse(
      await rest.get(Routes.currentApplication()),
    );
    return { id, hasEndpoint: Boolean(interactions_endpoint_url) };
  } catch (error) {
    const isRejected = error instanceof DiscordAPIError && error.status === 401;
    throw new Failure({ kind: isRejected ? 'discordTokenRejected' : 'discordUnreachable' }, { cause: error });
  }
}

export function inviteUrl(applicationId: string): string {
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${INVITE_PERMISSIONS}`;
}
