import { SlashCommandBuilder } from 'discord.js';
import { browse } from '../src/app/explorer/browse.js';
import { placeTyped } from '../src/coach/explorer/place.js';
import { audienceOf } from '../src/discord/audience.js';
import { type Call, type Command, privateOption } from '../src/discord/command.js';
import { completeOpening, isStep, pressOnOpening, promptOnOpening } from '../src/discord/openingButtons.js';
import { browserReply } from '../src/view/replies/browser.js';
import type { Reply } from '../src/view/reply.js';

export const opening: Command = {
  definition: new SlashCommandBuilder()
    .setName('opening')
    .setDescription('Walk through an opening on a board: what is played, your own games and your book')
    .addStringOption((option) =>
      option
        .setName('name')
        .setDescription('A name, an ECO code, a FEN, or moves such as 1. e4 c6')
        .setMaxLength(400)
        .setAutocomplete(true),
    )
    .addBooleanOption(privateOption),

  async run({ interaction, services }: Call): Promise<Reply> {
    const { place, other } = placeTyped(services.model(), interaction.options.getString('name') ?? '');
    const viewerId = audienceOf(interaction, opening) === 'public' ? undefined : interaction.user.id;
    return browserReply(await browse(services, place, viewerId), { other });
  },

  press: pressOnOpening,
  prompt: promptOnOpening,
  isLight: isStep,
  complete: completeOpening,
};
