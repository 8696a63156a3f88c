import { isDeepStrictEqual } from 'node:util';
import { MessageFlags } from 'discord.js';
import { chosenMovesFor } from '../app/member.js';
import { isFailure, problemOf } from '../base/problem.js';
import type { ChosenMoves } from '../coach/repertoire/chosenMoves.js';
import { hasPrivateMoves } from '../coach/repertoire/chosenMoves.js';
import { type Reply, rich } from '../view/reply.js';
import { parseButtonId } from './buttonId.js';
import type { Command, Context, UserInteraction } from './command.js';

/** `inPlace` replaces the private message that a button is on. `silent` is private, and shows no sign of waiting. */
export type Visibility = 'public' | 'private' | 'inPlace' | 'silent';

/** The one place that says who sees a reply. What a button opens is always private. */
export function visibilityOf(interaction: UserInteraction, command: Command | undefined): Visibility {
  if (!interaction.isChatInputCommand()) {
    if (command?.isSilent?.(parseButtonId(interaction.customId).state)) return 'silent';
    const isOnPrivate = interaction.message.flags.has(MessageFlags.Ephemeral);
    return isOnPrivate && parseButtonId(interaction.customId).isInPlace ? 'inPlace' : 'private';
  }
  return (interaction.options.getBoolean('private') ?? command?.isPrivate) ? 'private' : 'public';
}

/** What is shown of a reply, and the rest, which follows for the asker alone. */
export function splitFor(visibility: Visibility, reply: Reply): { shown: Reply; withheld?: Reply } {
  const { aside, text } = reply;
  if (visibility !== 'public')
    return { shown: { ...reply, text: aside && text ? rich`${text} ${aside}` : (aside ?? text) } };
  if (reply.ownVersion) return { shown: reply, withheld: splitFor('private', reply.ownVersion).shown };
  if (!reply.isPrivate) return { shown: reply, withheld: aside && { text: aside } };
  return { shown: { text: rich`The reply is private.` }, withheld: splitFor('private', reply).shown };
}

/**
 * Does the work with the moves that the asker has chosen. Those are private, so a public reply is made without
 * them, and then again with them, for the asker alone, if that changes it.
 */
export async function withChosenMoves(
  visibility: Visibility,
  userId: string,
  work: (context: Omit<Context, 'interaction'>) => Promise<Reply> | undefined,
  context: Omit<Context, 'interaction'>,
): Promise<Reply | undefined> {
  const chosenFor = (name: string): ChosenMoves => chosenMovesFor(context.services, userId, name);
  const own = { ...context, services: { ...context.services, chosenMovesOf: chosenFor } };
  if (visibility !== 'public') return work(own);
  const withheld: ChosenMoves[] = [];
  const chosenMovesOf = (name: string): ChosenMoves => {
    const chosen = chosenFor(name);
    withheld.push(chosen);
    return { deliberate: chosen.deliberate };
  };
  const shown = await work({ ...context, services: { ...context.services, chosenMovesOf } });
  if (!shown || !withheld.some(hasPrivateMoves)) return shown;
  // The public reply is ready, and is not given up for a site or a queue that fails the second time.
  const mine = await work({ ...own, showDraft: () => {} })?.catch((error: unknown) => {
    if (!problemOf(error) || isFailure(error, 'cancelled')) throw error;
  });
  if (!mine || isDeepStrictEqual([mine.text, mine.embeds], [shown.text, shown.embeds])) return shown;
  const text = rich`The public reply knows nothing of your book, goal or homework. This is the advice for you. ${mine.text ?? ''}`;
  return { ...shown, ownVersion: { ...mine, text } };
}
