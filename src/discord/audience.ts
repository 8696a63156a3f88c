import { MessageFlags } from 'discord.js';
import { type Reply, rich } from '../view/reply.js';
import { parseButtonId } from './buttonId.js';
import type { Command, UserInteraction } from './command.js';

/** `inPlace` replaces the private message that a button is on. */
export type Audience = 'public' | 'private' | 'inPlace';

/** The one place that says who sees a reply. What a button opens is always private. */
export function audienceOf(interaction: UserInteraction, command: Command | undefined): Audience {
  if (!interaction.isChatInputCommand()) {
    const isOnPrivate = interaction.message.flags.has(MessageFlags.Ephemeral);
    return isOnPrivate && parseButtonId(interaction.customId).isInPlace ? 'inPlace' : 'private';
  }
  return (interaction.options.getBoolean('private') ?? command?.isPrivate) ? 'private' : 'public';
}

/** What the audience may see of a reply, and the rest, which follows for the asker alone. */
export function splitFor(audience: Audience, reply: Reply): { shown: Reply; withheld?: Reply } {
  const { aside, text } = reply;
  if (audience !== 'public')
    return { shown: { ...reply, text: aside && text ? rich`${text} ${aside}` : (aside ?? text) } };
  if (!reply.isPrivate) return { shown: reply, withheld: aside && { text: aside } };
  return { shown: { text: rich`The reply is private.` }, withheld: splitFor('private', reply).shown };
}
