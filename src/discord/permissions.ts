import {
  type BaseInteraction,
  ChannelType,
  DiscordAPIError,
  PermissionFlagsBits,
  type PermissionsBitField,
  RESTJSONErrorCodes,
} from 'discord.js';
import { Failure } from '../base/problem.js';
import { requireBotInGuild, type UserInteraction } from './command.js';

export const POSTING_CHANNELS = [ChannelType.GuildText, ChannelType.GuildAnnouncement] as const;

const POSTING = {
  'View Channel': PermissionFlagsBits.ViewChannel,
  'Send Messages': PermissionFlagsBits.SendMessages,
  'Embed Links': PermissionFlagsBits.EmbedLinks,
  'Attach Files': PermissionFlagsBits.AttachFiles,
};

/** Those, and the one by which a post is found again after a crash. Replies to commands need none. */
export const INVITE_PERMISSIONS: bigint = Object.values(POSTING).reduce(
  (all, bit) => all | bit,
  PermissionFlagsBits.ReadMessageHistory,
);

/** The names of those that a post needs and does not have. */
export function missingToPost(
  granted: Readonly<PermissionsBitField>,
  needed: Record<string, bigint> = POSTING,
): string[] {
  return Object.entries(needed).flatMap(([name, bit]) => (granted.has(bit) ? [] : name));
}

/** Fails unless the weekly post could go there. Returns the bot's permissions in the channel. */
export function requirePostingRights(
  { guild, client }: BaseInteraction,
  channelId: string,
): Readonly<PermissionsBitField> {
  const channel = guild?.channels.cache.get(channelId);
  const granted = channel?.permissionsFor(client.user);
  if (!granted || !POSTING_CHANNELS.some((type) => type === channel?.type))
    throw new Failure({ kind: 'notTextChannel' });
  const missing = missingToPost(granted);
  if (missing.length > 0) throw new Failure({ kind: 'cannotPost', missing });
  return granted;
}

/** Fails unless the bot can post a board where the interaction is, which may be a thread or a voice channel's chat. */
export function requirePostingHere(interaction: UserInteraction): { guildId: string; channelId: string } {
  const guildId = requireBotInGuild(interaction);
  const { channel, channelId, appPermissions } = interaction;
  const { 'Send Messages': _, ...inAny } = POSTING;
  const needed = channel?.isThread()
    ? { ...inAny, 'Send Messages in Threads': PermissionFlagsBits.SendMessagesInThreads }
    : POSTING;
  const missing = missingToPost(appPermissions, needed);
  if (channelId === null) throw new Failure({ kind: 'serverOnly' });
  if (missing.length > 0) throw new Failure({ kind: 'cannotPostHere', missing });
  return { guildId, channelId };
}

/** For a post that Discord has refused all the same. It does not say which permission was missing. */
export function explainRefusal(error: unknown): never {
  const { MissingAccess, MissingPermissions } = RESTJSONErrorCodes;
  if (error instanceof DiscordAPIError && (error.code === MissingAccess || error.code === MissingPermissions))
    throw new Failure({ kind: 'cannotPostHere', missing: Object.keys(POSTING) }, { cause: error });
  throw error;
}

export function readsHistory(granted: Readonly<PermissionsBitField> | null): boolean {
  return granted?.has(PermissionFlagsBits.ReadMessageHistory) ?? false;
}
