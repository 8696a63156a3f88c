import { SlashCommandBuilder } from 'discord.js';
import { accountOf } from '../db/accounts.js';
import { lastSeat, review as reviewGame, seatAmong, seatAt } from '../src/app/review.js';
import type { Seat } from '../src/coach/sample.js';
import type { Call, Command } from '../src/discord/command.js';
import { fetchSample, namedAccounts, requestedSample, withSourceOptions } from '../src/discord/player.js';
import { chesscomId } from '../src/games/pgn/tags.js';
import { Failure } from '../src/problem.js';
import { reviewReply } from '../src/view/replies/review.js';
import type { Reply } from '../src/view/reply.js';

/** The game may have ended a moment ago. */
const FRESH_MS = 10_000;

async function seatFor(call: Call): Promise<Seat> {
  const address = call.interaction.options.getString('game');
  if (address === null) return lastSeat(await requestedSample(call, 'username', { freshMs: FRESH_MS }));
  const [id, accounts] = [chesscomId(address), namedAccounts(call)];
  if (id === undefined)
    return seatAt(call.services, address, accounts.find(({ site }) => site === 'lichess')?.name);
  const name = (accounts.find(({ site }) => site === 'chesscom') ?? accounts.at(0))?.name;
  if (name === undefined) throw new Failure({ kind: 'unknownGame', site: 'chesscom' });
  return seatAmong(await fetchSample(call, [accountOf('chesscom', name)], { freshMs: FRESH_MS }), id);
}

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
    const { services, showDraft } = call;
    const seat = await seatFor(call);
    return reviewReply(
      await reviewGame(services.model(), services, seat, (draft) => showDraft(reviewReply(draft))),
    );
  },
};
