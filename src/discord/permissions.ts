import { PermissionFlagsBits, type PermissionsBitField } from 'discord.js';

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

export function readsHistory(granted: Readonly<PermissionsBitField> | null): boolean {
  return granted?.has(PermissionFlagsBits.ReadMessageHistory) ?? false;
}
