import { SlashCommandBuilder } from 'discord.js';
import { settleBooks, takeStudyNews } from '../src/app/book/book.js';
import { loadMember } from '../src/app/member.js';
import { renewDeck } from '../src/app/training/deck.js';
import { answerPressed, answerTyped, nextQuestion, skip, startDrill } from '../src/app/training/drill.js';
import { COLOURS } from '../src/chess/colour.js';
import { isAttemptAction, pressOnAttempt } from '../src/discord/attemptButtons.js';
import type { Call, Command, Context } from '../src/discord/command.js';
import { freshenOwnGames } from '../src/discord/player.js';
import { ATTEMPT_ACTIONS } from '../src/view/replies/attempt.js';
import { withStudyNews } from '../src/view/replies/bookHistory.js';
import { drillReply } from '../src/view/replies/drill.js';
import type { Reply } from '../src/view/reply.js';

const MOVE_LENGTH = 20;

async function start(context: Context, isGoalFirst: boolean = false): Promise<Reply> {
  const { services, interaction } = context;
  await freshenOwnGames(context);
  const reply = drillReply(await startDrill(services, interaction.user.id, isGoalFirst));
  return withStudyNews(
    reply,
    COLOURS.map((colour) => takeStudyNews(services, interaction.user.id, colour)),
  );
}

async function press(context: Context, state: readonly string[]): Promise<Reply> {
  const [action, id, answers, move] = state;
  if (isAttemptAction(action)) return pressOnAttempt(context, state);
  const { interaction, services } = context;
  const userId = interaction.user.id;
  const question = { id: Number(id), answers: Number(answers) };
  await settleBooks(services, userId);
  if (action === 'start' || action === 'goal') return start(context, action === 'goal');
  const member = loadMember(services, userId);
  switch (action) {
    case 'answer':
      return drillReply(await answerPressed(services, member, question, Number(move)));
    case 'type': {
      const marked = await answerTyped(services, member, move, question);
      return marked ? drillReply(marked) : start(context);
    }
    case 'skip':
      return drillReply(skip(services, member, question));
    default:
      renewDeck(services, member);
      return drillReply(nextQuestion(services, member, action === 'extra'));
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
    const marked =
      typed === null
        ? undefined
        : await answerTyped(services, loadMember(services, interaction.user.id), typed);
    return marked ? drillReply(marked) : start(call);
  },

  prompt: ([action]) =>
    action === 'type' || action === ATTEMPT_ACTIONS.type
      ? { title: 'Your move', label: 'Such as Nf3 or O-O', maxLength: MOVE_LENGTH }
      : undefined,

  press,
};
