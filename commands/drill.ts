import { type AutocompleteInteraction, SlashCommandBuilder } from 'discord.js';
import { settleBooks, takeStudyNews } from '../src/app/book/book.js';
import { loadMember } from '../src/app/member.js';
import type { Services } from '../src/app/runtime/services.js';
import { renewDeck } from '../src/app/training/deck.js';
import { answerPressed, answerTyped, nextQuestion, skip, startDrill } from '../src/app/training/drill.js';
import {
  chapterNames,
  type NarrowingOptions,
  startNarrowedDrill,
} from '../src/app/training/narrowedDrill.js';
import { COLOURS } from '../src/chess/colour.js';
import { searchOpenings } from '../src/coach/explorer/lookup.js';
import { startOf } from '../src/coach/sparring/start.js';
import { isAttemptAction, pressOnAttempt } from '../src/discord/attemptButtons.js';
import {
  type Call,
  type Command,
  type Completion,
  type Context,
  choicesOf,
  MAX_COMPLETIONS,
} from '../src/discord/command.js';
import { freshenOwnGames } from '../src/discord/player.js';
import { MOVE_PROMPT } from '../src/discord/prompt.js';
import { startOpeningRound } from '../src/discord/room/start.js';
import { ATTEMPT_ACTIONS } from '../src/view/replies/attempt.js';
import { withStudyNews } from '../src/view/replies/bookHistory.js';
import { drillReply } from '../src/view/replies/drill.js';
import type { Reply } from '../src/view/reply.js';
import { shortened } from '../src/view/words.js';

const CHOICE_LENGTH = 100;
const MAX_DEPTH = 100;

function narrowingOf({ interaction: { options } }: Call): NarrowingOptions | undefined {
  const given = {
    colour: COLOURS.find((each) => each === options.getString('colour')),
    opening: options.getString('opening') ?? undefined,
    chapter: options.getString('chapter') ?? undefined,
    depth: options.getInteger('depth') ?? undefined,
  };
  return Object.values(given).some((value) => value !== undefined) ? given : undefined;
}

async function start(
  context: Context,
  isGoalFirst: boolean = false,
  narrowing?: NarrowingOptions,
): Promise<Reply> {
  const { services, interaction } = context;
  await freshenOwnGames(context);
  const reply = drillReply(
    await (narrowing
      ? startNarrowedDrill(services, interaction.user.id, narrowing)
      : startDrill(services, interaction.user.id, isGoalFirst)),
  );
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
        .setMaxLength(MOVE_PROMPT.maxLength),
    )
    .addStringOption((option) =>
      option
        .setName('colour')
        .setDescription('Only your moves with this colour')
        .addChoices(choicesOf(COLOURS)),
    )
    .addStringOption((option) =>
      option
        .setName('opening')
        .setDescription('Only this opening: a name, or moves such as 1. e4 c6')
        .setMaxLength(400)
        .setAutocomplete(true),
    )
    .addStringOption((option) =>
      option
        .setName('chapter')
        .setDescription('Only this chapter of a file or study in your book')
        .setMaxLength(CHOICE_LENGTH)
        .setAutocomplete(true),
    )
    .addIntegerOption((option) =>
      option
        .setName('depth')
        .setDescription('Only up to this move number')
        .setMinValue(1)
        .setMaxValue(MAX_DEPTH),
    )
    .addBooleanOption((option) =>
      option
        .setName('together')
        .setDescription('A quiz for the whole channel, on the opening that you name or those of this server'),
    ),
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const { interaction, services } = call;
    if (interaction.options.getBoolean('together'))
      return startOpeningRound(
        call,
        startOf(services.model(), interaction.options.getString('opening') ?? '').line,
      );
    const typed = interaction.options.getString('move');
    const marked =
      typed === null
        ? undefined
        : await answerTyped(services, loadMember(services, interaction.user.id), typed);
    return marked ? drillReply(marked) : start(call, false, narrowingOf(call));
  },

  complete(services: Services, typed: string, { options, user }: AutocompleteInteraction): Completion[] {
    const names =
      options.getFocused(true).name === 'chapter'
        ? chapterNames(services, user.id, typed)
        : searchOpenings(services.model(), typed).map(({ name }) => name);
    return names
      .slice(0, MAX_COMPLETIONS)
      .map((name) => ({ name: shortened(name, CHOICE_LENGTH), value: name.slice(0, CHOICE_LENGTH) }));
  },

  prompt: ([action]) => (action === 'type' || action === ATTEMPT_ACTIONS.type ? MOVE_PROMPT : undefined),

  isLight: ([action]) => action === 'answer' || action === 'next',

  press,
};
