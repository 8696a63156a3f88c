import { InteractionContextType, SlashCommandBuilder } from 'discord.js';
import { linkOf } from '../db/links.js';
import { boardAccounts, storedBoard } from '../src/app/board.js';
import { type Call, type Command, requireGuildId } from '../src/discord/command.js';
import { leaderboardReply } from '../src/view/replies/leaderboard.js';
import type { Reply } from '../src/view/reply.js';

export const leaderboard: Command = {
  definition: new SlashCommandBuilder()
    .setName('leaderboard')
    .setDescription("This server's ranking by opening fitness")
    .setContexts(InteractionContextType.Guild),

  async run({ interaction, services }: Call): Promise<Reply> {
    const board = await storedBoard(services, boardAccounts(services, requireGuildId(interaction)));
    return leaderboardReply(
      board,
      'Opening fitness in this server',
      linkOf(services.db, interaction.user.id, 'lichess')?.id,
    );
  },
};
