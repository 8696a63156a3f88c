import { type ChatInputCommandInteraction, type Interaction, MessageFlags } from 'discord.js';
import type { Logger } from 'pino';
import type { Services } from '../app/services.js';
import { Failure } from '../problem.js';
import { problemSentence, UNEXPECTED } from '../view/problems.js';
import { line } from '../view/reply.js';
import type { Call, Command } from './command.js';
import { type Message, toMessage } from './message.js';
import { Progress } from './progress.js';

export interface Router {
  readonly commands: readonly Command[];
  readonly services: Services;
  readonly log: Logger;
}

async function messageFor(command: Command | undefined, call: Call, log: Logger): Promise<Message> {
  try {
    return await toMessage(
      command
        ? await command.run(call)
        : { text: line`That command is gone, so pick another from the list.` },
    );
  } catch (error) {
    if (error instanceof Failure) return toMessage({ text: problemSentence(error.problem) });
    log.error({ err: error, command: command?.definition.name }, 'a command failed');
    return toMessage({ text: UNEXPECTED });
  }
}

async function answer(
  interaction: ChatInputCommandInteraction,
  { commands, services, log }: Router,
): Promise<void> {
  const command = commands.find(({ definition }) => definition.name === interaction.commandName);
  // Discord allows three seconds for this, so nothing comes before it.
  await interaction.deferReply({ flags: command?.isPrivate ? MessageFlags.Ephemeral : undefined });
  const progress = new Progress(async (text) =>
    interaction
      .editReply(await toMessage({ text }))
      .catch((error: unknown) => log.debug({ err: error }, 'progress was not shown')),
  );
  const message = await messageFor(
    command,
    { interaction, services, showProgress: (text) => progress.show(text) },
    log,
  );
  await progress.stop();
  await interaction.editReply(message);
}

/** Never rejects: an expired interaction or a deleted message must not end the process. */
export async function route(interaction: Interaction, router: Router): Promise<void> {
  try {
    if (interaction.isChatInputCommand()) await answer(interaction, router);
  } catch (error) {
    router.log.warn({ err: error }, 'a reply was not delivered');
  }
}
