import {
  type ButtonInteraction,
  type ChatInputCommandInteraction,
  type Interaction,
  MessageFlags,
} from 'discord.js';
import type { Logger } from 'pino';
import type { Services } from '../app/services.js';
import { Failure } from '../problem.js';
import { problemSentence, UNEXPECTED } from '../view/problems.js';
import { line, type Reply } from '../view/reply.js';
import type { Command, Context } from './command.js';
import { type Message, parseButtonId, toMessage } from './message.js';
import { Progress } from './progress.js';

export interface Router {
  readonly commands: readonly Command[];
  readonly services: Services;
  readonly log: Logger;
}

type Work = (context: Context) => Promise<Reply> | undefined;

const MAX_COMPLETIONS = 25;

async function messageFor(work: Work, context: Context, log: Logger): Promise<Message> {
  try {
    return await toMessage(
      (await work(context)) ?? { text: line`That command is gone, so pick another from the list.` },
    );
  } catch (error) {
    if (error instanceof Failure) return toMessage({ text: problemSentence(error.problem) });
    log.error({ err: error }, 'a command failed');
    return toMessage({ text: UNEXPECTED });
  }
}

async function answer(
  interaction: ChatInputCommandInteraction | ButtonInteraction,
  isPrivate: boolean,
  { services, log }: Router,
  work: Work,
): Promise<void> {
  // Discord allows three seconds for this, so nothing comes before it.
  await interaction.deferReply({ flags: isPrivate ? MessageFlags.Ephemeral : undefined });
  const progress = new Progress((reply) =>
    toMessage(reply)
      .then((message) => interaction.editReply(message))
      .catch((error: unknown) => log.debug({ err: error }, 'progress was not shown')),
  );
  const context: Context = {
    services,
    showProgress: (text) => progress.show(text),
    showDraft: (draft) => progress.showNow(draft),
  };
  const message = await messageFor(work, context, log);
  await progress.stop();
  // Without the empty list, a draft's pictures would stay on a reply that has none.
  await interaction.editReply({ ...message, attachments: [] });
}

/** Never rejects: an expired interaction or a deleted message must not end the process. */
export async function route(interaction: Interaction, router: Router): Promise<void> {
  const find = (name: string): Command | undefined =>
    router.commands.find(({ definition }) => definition.name === name);
  try {
    if (interaction.isChatInputCommand()) {
      const command = find(interaction.commandName);
      const isPrivate = interaction.options.getBoolean('private') ?? command?.isPrivate ?? false;
      await answer(interaction, isPrivate, router, (context) => command?.run({ ...context, interaction }));
    } else if (interaction.isButton()) {
      const { command, state } = parseButtonId(interaction.customId);
      await answer(interaction, true, router, (context) => find(command)?.press?.(context, state));
    } else if (interaction.isAutocomplete()) {
      const choices =
        find(interaction.commandName)?.complete?.(router.services, interaction.options.getFocused()) ?? [];
      await interaction.respond(choices.slice(0, MAX_COMPLETIONS));
    }
  } catch (error) {
    router.log.warn({ err: error }, 'a reply was not delivered');
  }
}
