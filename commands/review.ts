import { SlashCommandBuilder } from 'discord.js';
import { lastSeat, review as reviewGame, seatAt } from '../src/app/review.js';
import { type Call, type Command, privateOption } from '../src/discord/command.js';
import { fetchSample, namedAccounts, requireAccounts } from '../src/discord/player.js';
import { reviewReply } from '../src/view/replies/review.js';
import type { Reply } from '../src/view/reply.js';

/** The game may have ended a moment ago. */
const FRESH_MS = 10_000;

export const review: Command = {
  definition: new SlashCommandBuilder()
    .setName('review')
    .setDescription('The three moments that mattered in a game, clocks included')
    .addStringOption((option) =>
      option.setName('game').setDescription('A Lichess game link; the last game by default'),
    )
    .addStringOption((option) =>
      option.setName('username').setDescription('Whose last game; yours, if you have used /link'),
    )
    .addBooleanOption(privateOption),

  async run(call: Call): Promise<Reply> {
    const { interaction, services, showDraft } = call;
    const address = interaction.options.getString('game');
    const seat =
      address === null
        ? lastSeat(await fetchSample(call, requireAccounts(call), { freshMs: FRESH_MS }))
        : await seatAt(services, address, namedAccounts(call).find(({ site }) => site === 'lichess')?.name);
    return reviewReply(
      await reviewGame(services.model(), services.analyst, seat, (draft) => showDraft(reviewReply(draft))),
    );
  },
};
