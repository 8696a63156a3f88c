import { SlashCommandBuilder } from 'discord.js';
import { deckOf } from '../db/drills.js';
import { answerQuestion, nextQuestion, renewDeck } from '../src/app/club/drill.js';
import { boardAfter } from '../src/chess/fen.js';
import { legalMoves } from '../src/chess/legalMoves.js';
import { parseTypedMove } from '../src/chess/typedMove.js';
import type { Call, Command, Context } from '../src/discord/command.js';
import { freshenOwnGames } from '../src/discord/player.js';
import { Failure } from '../src/problem.js';
import { line, type Reply } from '../src/view/reply.js';

async function start(context: Context): Promise<Reply> {
  const { interaction, services } = context;
  await freshenOwnGames(context);
  renewDeck(services, interaction.user.id);
  return nextQuestion(services, interaction.user.id, false);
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
    const asked = deckOf(services.db, interaction.user.id).find(({ isAsked }) => isAsked);
    if (typed === null || !asked) return start(call);
    const move = parseTypedMove(boardAfter(asked.exercise.path), typed);
    if (move === undefined) throw new Failure({ kind: 'illegalMove', typed });
    return answerQuestion(services, interaction.user.id, asked, move);
  },

  async press(context: Context, [action, ...state]: readonly string[]): Promise<Reply> {
    const [{ services }, userId] = [context, context.interaction.user.id];
    if (action === 'start') return start(context);
    if (action !== 'answer') return nextQuestion(services, userId, action === 'extra');
    const [id, answers, move] = state.map(Number);
    const asked = deckOf(services.db, userId).find((each) => each.id === id && each.answers === answers);
    if (asked && legalMoves(boardAfter(asked.exercise.path)).includes(move))
      return answerQuestion(services, userId, asked, move);
    const next = nextQuestion(services, userId, false);
    return { ...next, text: line`That question is closed. ${next.text ?? ''}` };
  },
};
