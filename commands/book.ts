import { SlashCommandBuilder, type SlashCommandStringOption } from 'discord.js';
import { bookReports, exportedBook } from '../src/app/training/book.js';
import {
  type Bringing,
  bringFile,
  bringStudy,
  dropLine,
  emptyMemberBook,
  typedLine,
} from '../src/app/training/changeBook.js';
import { COLOURS, type Colour } from '../src/chess/colour.js';
import { BOOK_SIZES } from '../src/coach/book/build.js';
import { attachedBookText } from '../src/discord/attachment.js';
import { add, build, pressOnBook } from '../src/discord/bookButtons.js';
import { type Call, type Command, choicesOf } from '../src/discord/command.js';
import { freshenOwnGames } from '../src/discord/player.js';
import { Failure } from '../src/problem.js';
import { bookReply } from '../src/view/replies/book.js';
import { broughtReply, droppedReply, exportReply } from '../src/view/replies/bookChanges.js';
import type { Reply } from '../src/view/reply.js';

const RESOLUTIONS = ['replace', 'both'] as const;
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

async function brought(call: Call, colour: Colour | undefined): Promise<Reply | undefined> {
  const { services, interaction, showDraft } = call;
  const { options, user } = interaction;
  const file = options.getAttachment('file');
  const study = options.getString('study');
  let isShown = false;
  const bringing: Bringing = {
    colour,
    replaces: options.getBoolean('replace') ?? false,
    onImported(draft) {
      if (!isShown) showDraft(broughtReply(draft));
      isShown = true;
    },
  };
  if (file)
    return broughtReply(
      await bringFile(services, user.id, file.name, await attachedBookText(call, file), bringing),
    );
  return study === null ? undefined : broughtReply(await bringStudy(services, user.id, study, bringing));
}

async function edited(call: Call, colour: Colour | undefined): Promise<Reply | undefined> {
  const { services, interaction } = call;
  const { options, user } = interaction;
  const added = options.getString('add');
  if (added !== null) {
    const resolution = RESOLUTIONS.find((each) => each === options.getString('clash'));
    return add(call, { ...typedLine(added, colour), branchPly: 0 }, 'addLine', resolution);
  }
  if (options.getString('remove')?.trim().toLowerCase() === 'all') {
    const old = exportedBook(services, user.id, needed(colour));
    emptyMemberBook(services, user.id, needed(colour));
    return exportReply(old, true);
  }
  for (const how of ['remove', 'off'] as const) {
    const typed = options.getString(how);
    if (typed === null) continue;
    const { line } = typedLine(typed, colour);
    return droppedReply(dropLine(services, user.id, colour, line, how), line, how);
  }
  return undefined;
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
    .addStringOption(textOption('study', 'The link of a Lichess study, to add and follow'))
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
    const { options, user } = call.interaction;
    const colour = COLOURS.find((each) => each === options.getString('colour'));
    const size = options.getInteger('build');
    if (size !== null) return build(call, needed(colour), size);
    const changed = (await brought(call, colour)) ?? (await edited(call, colour));
    if (changed) return changed;
    await freshenOwnGames(call);
    return bookReply(await bookReports(call.services, user.id, colour ? [colour] : COLOURS));
  },

  press: pressOnBook,
};
