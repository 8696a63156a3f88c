import { SlashCommandBuilder } from 'discord.js';
import { ownDeviationIn } from '../src/app/book/book.js';
import { review as reviewGame } from '../src/app/reports/review.js';
import type { Call, Command, Context } from '../src/discord/command.js';
import { offering, otherSite } from '../src/discord/offers.js';
import { firstPage, pageWithId } from '../src/discord/pages.js';
import { withSourceOptions } from '../src/discord/player.js';
import { accountsIn, sourceOf } from '../src/discord/reportSource.js';
import { gameFrom, gameOnSite, type RequestedGame, requestedGame } from '../src/discord/reviewedGame.js';
import { deviationText } from '../src/view/bookWords.js';
import { OPEN_ACTIONS, openButton } from '../src/view/replies/openButtons.js';
import { reviewPages, reviewReply } from '../src/view/replies/review.js';
import type { Reply } from '../src/view/reply.js';

async function show(
  { services, interaction, showDraft }: Context,
  { reviewed, state }: RequestedGame,
): Promise<Reply> {
  const values = await reviewGame(services, reviewed, (draft) => showDraft(reviewReply(draft)));
  const reply = firstPage(reviewPages(values), { command: 'review', state });
  const deviation = ownDeviationIn(services, interaction.user.id, reviewed.side);
  return deviation ? { ...reply, aside: deviationText(deviation) } : reply;
}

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
    const onOtherSite = otherSite((label, account) => openButton(label, 'review', sourceOf([account])));
    // The button cannot hold a game's link.
    const isLast = call.interaction.options.getString('game') === null;
    return show(
      call,
      await offering(
        (problem) => (isLast ? onOtherSite(problem) : []),
        () => requestedGame(call),
      ),
    );
  },

  async press(context: Context, [id, ...state]: readonly string[]): Promise<Reply> {
    if (id === OPEN_ACTIONS.open)
      return show(context, await gameOnSite(context, () => accountsIn(context, state.at(0))));
    const reviewed = await gameFrom(context, state);
    const pages = reviewed ? reviewPages(await reviewGame(context.services, reviewed, () => {})) : [];
    return pageWithId(pages, id, { command: 'review', state });
  },
};
