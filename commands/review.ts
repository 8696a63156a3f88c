import { SlashCommandBuilder } from 'discord.js';
import { ownDeviationIn } from '../src/app/book/book.js';
import { review as reviewGame } from '../src/app/reports/review.js';
import type { Call, Command, Context } from '../src/discord/command.js';
import { firstPage, pageWithId } from '../src/discord/pages.js';
import { withSourceOptions } from '../src/discord/player.js';
import { gameFrom, requestedGame } from '../src/discord/reviewedGame.js';
import { deviationText } from '../src/view/bookWords.js';
import { reviewPages, reviewReply } from '../src/view/replies/review.js';
import type { Reply } from '../src/view/reply.js';

export const review: Command = {
  definition: withSourceOptions(
    new SlashCommandBuilder()
      .setName('review')
      .setDescription("A game's first opening mistake and its turning points, with the better moves")
      .addStringOption((option) =>
        option
          .setName('game')
          .setDescription("Its link, or 2 for the last but one; in a file, also the opponent's name")
          .setMaxLength(200),
      )
      .addStringOption((option) =>
        option.setName('username').setDescription('Whose game; yours, if you have used /link'),
      ),
  ),

  async run(call: Call): Promise<Reply> {
    const { reviewed, state } = await requestedGame(call);
    const values = await reviewGame(call.services, reviewed, (draft) => call.showDraft(reviewReply(draft)));
    const reply = firstPage(reviewPages(values), { command: 'review', state });
    const parting = ownDeviationIn(call.services, call.interaction.user.id, reviewed.side);
    return parting ? { ...reply, aside: deviationText(parting) } : reply;
  },

  async press(context: Context, [id, ...state]: readonly string[]): Promise<Reply> {
    const reviewed = await gameFrom(context, state);
    const pages = reviewed ? reviewPages(await reviewGame(context.services, reviewed, () => {})) : [];
    return pageWithId(pages, id, { command: 'review', state });
  },
};
