import { SlashCommandBuilder } from 'discord.js';
import { browse } from '../src/app/explorer/browse.js';
import { placeTyped } from '../src/coach/explorer/place.js';
import { type Call, type Command, privateOption } from '../src/discord/command.js';
import { completeOpening, isStep, pressOnOpening, promptOnOpening } from '../src/discord/openingButtons.js';
import { pressOnSharedBoard, sharedActionIn, turnsSharedBoard } from '../src/discord/room/sharedBoard.js';
import { withShowButton } from '../src/discord/room/showButton.js';
import { visibilityOf } from '../src/discord/visibility.js';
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

  async run(call: Call): Promise<Reply> {
    const { interaction, services } = call;
    const { place, other } = placeTyped(services.model(), interaction.options.getString('name') ?? '');
    const viewerId = visibilityOf(interaction, opening) === 'public' ? undefined : interaction.user.id;
    const reply = browserReply(await browse(services, place, viewerId), { other });
    return withShowButton(call, { kind: 'browser', place }, reply);
  },

  press: (context, state) => (sharedActionIn(state) ? pressOnSharedBoard : pressOnOpening)(context, state),
  prompt: promptOnOpening,
  isLight: (state) => isStep(state) || turnsSharedBoard(state),
  isSilent: turnsSharedBoard,
  complete: completeOpening,
};
