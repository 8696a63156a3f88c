import { SlashCommandBuilder } from 'discord.js';
import { gameToReview } from '../src/app/reports/gameByAddress.js';
import { review as reviewGame } from '../src/app/reports/review.js';
import type { Call, Command } from '../src/discord/command.js';
import { fetchSample, namedAccounts, requestedSample, withSourceOptions } from '../src/discord/player.js';
import { reviewReply } from '../src/view/replies/review.js';
import type { Reply } from '../src/view/reply.js';

export const review: Command = {
  definition: withSourceOptions(
    new SlashCommandBuilder()
      .setName('review')
      .setDescription('The three moments that mattered in a game, clocks included')
      .addStringOption((option) =>
        option.setName('game').setDescription("The game's link; the last game by default").setMaxLength(200),
      )
      .addStringOption((option) =>
        option.setName('username').setDescription('Whose game; yours, if you have used /link'),
      ),
  ),

  async run(call: Call): Promise<Reply> {
    const { interaction, services, showDraft } = call;
    const reviewed = await gameToReview(
      services,
      interaction.options.getString('game') ?? undefined,
      () => namedAccounts(call),
      (freshMs, accounts) =>
        accounts ? fetchSample(call, accounts, { freshMs }) : requestedSample(call, 'username', { freshMs }),
    );
    return reviewReply(await reviewGame(services, reviewed, (draft) => showDraft(reviewReply(draft))));
  },
};
