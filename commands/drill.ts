import { SlashCommandBuilder } from 'discord.js';
import { answerPressed, answerTyped, nextQuestion, startDrill } from '../src/app/training/drill.js';
import type { DrillStep } from '../src/coach/training/question.js';
import type { Call, Command, Context } from '../src/discord/command.js';
import { freshenOwnGames } from '../src/discord/player.js';
import { drillReply } from '../src/view/replies/drill.js';
import type { Reply } from '../src/view/reply.js';

async function start(context: Context): Promise<DrillStep> {
  await freshenOwnGames(context);
  return startDrill(context.services, context.interaction.user.id);
}

export const drill: Command = {
  definition: new SlashCommandBuilder()
    .setName('drill')
    .setDescription("Practise your goal's lines and your weak positions")
    .addStringOption((option) =>
      option
        .setName('move')
        .setDescription('Your answer to the position on screen, such as Nf3')
        .setMaxLength(20),
    ),
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const { interaction, services } = call;
    const typed = interaction.options.getString('move');
    const marked = typed === null ? undefined : await answerTyped(services, interaction.user.id, typed);
    return drillReply(marked ?? (await start(call)));
  },

  async press(context: Context, [action, ...state]: readonly string[]): Promise<Reply> {
    const { interaction, services } = context;
    if (action === 'start') return drillReply(await start(context));
    if (action !== 'answer')
      return drillReply(nextQuestion(services, interaction.user.id, action === 'extra'));
    const [id, answers, move] = state.map(Number);
    return drillReply(await answerPressed(services, interaction.user.id, { id, answers, move }));
  },
};
