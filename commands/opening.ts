import { SlashCommandBuilder } from 'discord.js';
import { openingFor } from '../src/app/reports/opening.js';
import type { Services } from '../src/app/runtime/services.js';
import { searchOpenings } from '../src/coach/explorer/lookup.js';
import { type Call, type Command, privateOption } from '../src/discord/command.js';
import { openingReply } from '../src/view/replies/opening.js';
import type { Reply } from '../src/view/reply.js';
import { shortened } from '../src/view/words.js';

const CHOICE_LENGTH = 100;

export const opening: Command = {
  definition: new SlashCommandBuilder()
    .setName('opening')
    .setDescription('Who plays an opening, how it scores, and how narrow its theory is')
    .addStringOption((option) =>
      option
        .setName('name')
        .setDescription('A name, an ECO code, or moves such as 1. e4 c6')
        .setRequired(true)
        .setMaxLength(400)
        .setAutocomplete(true),
    )
    .addBooleanOption(privateOption),

  async run({ interaction, services }: Call): Promise<Reply> {
    return openingReply(
      openingFor(services, interaction.user.id, interaction.options.getString('name', true)),
    );
  },

  complete({ model }: Services, typed: string): { name: string; value: string }[] {
    return searchOpenings(model(), typed).map(({ eco, name }) => ({
      name: shortened(`${name} (${eco})`, CHOICE_LENGTH),
      value: name.slice(0, CHOICE_LENGTH),
    }));
  },
};
