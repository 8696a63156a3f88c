import { SlashCommandBuilder } from 'discord.js';
import { answerPressed, answerTyped, nextQuestion, skip, startDrill } from '../src/app/training/drill.js';
import type { CardSource } from '../src/coach/training/deck.js';
import type { DrillStep } from '../src/coach/training/question.js';
import type { Call, Command, Context } from '../src/discord/command.js';
import { freshenOwnGames } from '../src/discord/player.js';
import { drillReply } from '../src/view/replies/drill.js';
import type { Reply } from '../src/view/reply.js';

const MOVE_LENGTH = 20;

async function start(context: Context, first?: CardSource): Promise<DrillStep> {
  await freshenOwnGames(context);
  return startDrill(context.services, context.interaction.user.id, first);
}

async function stepFor(context: Context, [action, id, answers, move]: readonly string[]): Promise<DrillStep> {
  const { interaction, services } = context;
  const userId = interaction.user.id;
  const asking = { id: Number(id), answers: Number(answers) };
  switch (action) {
    case 'start':
      return start(context);
    case 'goal':
      return start(context, 'goal');
    case 'answer':
      return answerPressed(services, userId, asking, Number(move));
    case 'type':
      return (await answerTyped(services, userId, move, asking)) ?? start(context);
    case 'skip':
      return skip(services, userId, asking);
    default:
      return nextQuestion(services, userId, action === 'extra');
  }
}

export const drill: Command = {
  definition: new SlashCommandBuilder()
    .setName('drill')
    .setDescription('Practise your book, your goal and your own mistakes, in three minutes')
    .addStringOption((option) =>
      option
        .setName('move')
        .setDescription('Your answer to the position on screen, such as Nf3')
        .setMaxLength(MOVE_LENGTH),
    ),
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const { interaction, services } = call;
    const typed = interaction.options.getString('move');
    const marked = typed === null ? undefined : await answerTyped(services, interaction.user.id, typed);
    return drillReply(marked ?? (await start(call)));
  },

  prompt: ([action]) =>
    action === 'type'
      ? { title: 'Your move', label: 'Such as Nf3 or O-O', maxLength: MOVE_LENGTH }
      : undefined,

  press: async (context, state) => drillReply(await stepFor(context, state)),
};
