import { type BaseInteraction, ChannelType, PermissionFlagsBits, type PermissionsBitField } from 'discord.js';
import { Failure } from '../base/problem.js';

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

/** The names of those that a weekly post needs and does not have. */
export function missingToPost(granted: Readonly<PermissionsBitField>): string[] {
  return Object.entries(POSTING).flatMap(([name, bit]) => (granted.has(bit) ? [] : name));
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

export function readsHistory(granted: Readonly<PermissionsBitField> | null): boolean {
  return granted?.has(PermissionFlagsBits.ReadMessageHistory) ?? false;
}
