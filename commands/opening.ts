import { SlashCommandBuilder } from 'discord.js';
import type { Services } from '../src/app/services.js';
import { storedSample } from '../src/app/siteSample.js';
import { resolveOpening, searchOpenings } from '../src/coach/lookup.js';
import { openingReport } from '../src/coach/opening.js';
import { DEFAULT_WINDOW } from '../src/coach/window.js';
import { type Call, type Command, privateOption } from '../src/discord/command.js';
import { ownAccounts } from '../src/discord/player.js';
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

  async run(call: Call): Promise<Reply> {
    const { interaction, services } = call;
    const moves = resolveOpening(services.model(), interaction.options.getString('name', true));
    const accounts = ownAccounts(call);
    // Stored games only: looking up an opening should not wait for Lichess.
    const sample =
      accounts.length === 0 ? undefined : storedSample(services.db, accounts, { maxGames: DEFAULT_WINDOW });
    return openingReply(openingReport(services.model(), moves, sample));
  },

  complete({ model }: Services, typed: string): { name: string; value: string }[] {
    return searchOpenings(model(), typed).map(({ eco, name }) => ({
      name: shortened(`${name} (${eco})`, CHOICE_LENGTH),
      value: name.slice(0, CHOICE_LENGTH),
    }));
  },
};
