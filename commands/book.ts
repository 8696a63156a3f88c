import { SlashCommandBuilder, type SlashCommandStringOption } from 'discord.js';
import { bookStatuses } from '../src/app/book/book.js';
import { importIntoBook } from '../src/app/book/changeBook.js';
import { importStudy, requireStudyAddress } from '../src/app/book/studies.js';
import { Failure, type Problem } from '../src/base/problem.js';
import { COLOURS, type Colour } from '../src/chess/colour.js';
import { BOOK_SIZES } from '../src/coach/repertoire/book/build.js';
import { attachedBook } from '../src/discord/attachment.js';
import { addTyped, build, dropLast, empty, pressOnBook, showImport } from '../src/discord/bookButtons.js';
import { type Call, type Command, type Context, choicesOf } from '../src/discord/command.js';
import { isCourseAction, pressOnCourse } from '../src/discord/courseButtons.js';
import { typedLine } from '../src/discord/lineState.js';
import { offering } from '../src/discord/offers.js';
import { freshenOwnGames } from '../src/discord/player.js';
import { bookReply } from '../src/view/replies/book.js';
import { bookButton } from '../src/view/replies/bookHistory.js';
import { COURSE_ACTIONS } from '../src/view/replies/course.js';
import { lineButtons } from '../src/view/replies/lineButtons.js';
import { forColourLabel, OPEN_ACTIONS } from '../src/view/replies/openButtons.js';
import type { Button, Reply } from '../src/view/reply.js';
import { colourName } from '../src/view/words.js';

const RESOLUTIONS = ['replace', 'both'] as const;
const ACTIONS = ['build', 'file', 'study', 'add', 'off', 'remove'] as const;
const TEXT_LENGTH = 600;

function textOption(
  name: string,
  description: string,
): (option: SlashCommandStringOption) => SlashCommandStringOption {
  return (option) => option.setName(name).setDescription(description).setMaxLength(TEXT_LENGTH);
}

function needed(colour: Colour | undefined): Colour {
  if (!colour) throw new Failure({ kind: 'colourNeeded' });
  return colour;
}

/** The one thing that is asked for. An option that would be passed over is refused, so that nobody takes it for done. */
function actionOf({ interaction: { options } }: Call): (typeof ACTIONS)[number] | undefined {
  const [action, other] = ACTIONS.filter((name) => options.get(name));
  if (other) throw new Failure({ kind: 'bookOptions', cause: 'several' });
  if (options.getBoolean('replace') && action !== 'file' && action !== 'study')
    throw new Failure({ kind: 'bookOptions', cause: 'replace' });
  if (options.get('clash') && action !== 'add') throw new Failure({ kind: 'bookOptions', cause: 'clash' });
  return action;
}

function drop(call: Call, colour: Colour | undefined, how: 'remove' | 'off'): Promise<Reply> {
  const typed = call.interaction.options.getString(how, true);
  if (how === 'remove' && typed.trim().toLowerCase() === 'all')
    return askingColour(
      (each) => [bookButton(`Empty my book for ${colourName(each)}`, 'empty', each)],
      async () => empty(call, needed(colour)),
    );
  const { line } = typedLine(typed, colour);
  return askingColour(
    (each) => lineButtons(forColourLabel(each), how, { colour: each, line, branchPly: line.length - 1 }),
    () => dropLast(call, colour, line, how),
  );
}

function askingColour<T>(buttonsFor: (colour: Colour) => Button[], work: () => Promise<T>): Promise<T> {
  const lacksColour = (problem: Problem): boolean =>
    problem.kind === 'colourNeeded' || (problem.kind === 'unusableBook' && problem.cause === 'noColour');
  return offering((problem) => (lacksColour(problem) ? COLOURS.flatMap(buttonsFor) : []), work);
}

async function show(context: Context, colours: readonly Colour[]): Promise<Reply> {
  await freshenOwnGames(context);
  return bookReply(await bookStatuses(context.services, context.interaction.user.id, colours), Date.now());
}

export const book: Command = {
  definition: new SlashCommandBuilder()
    .setName('book')
    .setDescription('Your repertoire: build it, bring it, and see how your games keep to it')
    .addStringOption((option) =>
      option.setName('colour').setDescription('Which book').addChoices(choicesOf(COLOURS)),
    )
    .addIntegerOption((option) =>
      option
        .setName('build')
        .setDescription('Add this many positions from your games')
        .addChoices(BOOK_SIZES.map((value) => ({ name: String(value), value }))),
    )
    .addAttachmentOption((option) => option.setName('file').setDescription('A PGN with variations, to add'))
    .addStringOption(
      textOption('study', 'The link of a Lichess study, or the links of its chapters, to add and follow'),
    )
    .addBooleanOption((option) =>
      option.setName('replace').setDescription('With a file or study: drop the present book'),
    )
    .addStringOption(textOption('add', 'A line to add, such as 1. e4 e5 2. Nf3'))
    .addStringOption((option) =>
      option
        .setName('clash')
        .setDescription('With add: if your book has another move, replace it or keep both')
        .addChoices(choicesOf(RESOLUTIONS)),
    )
    .addStringOption(textOption('off', 'A line whose last move is kept, but no longer drilled or expected'))
    .addStringOption(textOption('remove', 'A line whose last move is taken out, or "all"')),
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const { services, interaction } = call;
    const { options, user } = interaction;
    const colour = COLOURS.find((each) => each === options.getString('colour'));
    const choices = { colour, replaces: options.getBoolean('replace') ?? false };
    const action = actionOf(call);
    switch (action) {
      case 'build': {
        const size = options.getInteger('build', true);
        return askingColour(
          (each) => [bookButton(forColourLabel(each), 'build', each, size)],
          async () => build(call, needed(colour), size),
        );
      }
      case 'file': {
        const fetch = attachedBook(call, options.getAttachment('file', true));
        return showImport(call, await importIntoBook(services, user.id, fetch, choices));
      }
      case 'study': {
        const address = requireStudyAddress(options.getString('study', true));
        // A button adds a whole study to what is there.
        const isPlain = address.chapterIds.length === 0 && !choices.replaces;
        const imported = await askingColour(
          (each) => (isPlain ? [bookButton(forColourLabel(each), 'study', each, address.id)] : []),
          () => importStudy(services, user.id, address, choices),
        );
        return showImport(call, imported);
      }
      case 'add': {
        const resolution = RESOLUTIONS.find((each) => each === options.getString('clash'));
        return addTyped(call, typedLine(options.getString('add', true), colour), resolution);
      }
      case 'off':
      case 'remove':
        return drop(call, colour, action);
      default:
        return show(call, colour ? [colour] : COLOURS);
    }
  },

  isLight: ([action]) => action === COURSE_ACTIONS.step,

  press(context: Context, state: readonly string[]): Promise<Reply> {
    if (state[0] === OPEN_ACTIONS.open) return show(context, COLOURS);
    return (isCourseAction(state[0]) ? pressOnCourse : pressOnBook)(context, state);
  },
};
