import { SlashCommandBuilder } from 'discord.js';
import { forgetUser } from '../db/links.js';
import type { Call, Command } from '../src/discord/command.js';
import { line, type Reply } from '../src/view/reply.js';

export const unlink: Command = {
  definition: new SlashCommandBuilder()
    .setName('unlink')
    .setDescription('Forget your Lichess name, and leave every leaderboard'),
  isPrivate: true,

  async run({ interaction, services }: Call): Promise<Reply> {
    return forgetUser(services.db, interaction.user.id)
      ? { text: line`Your Lichess name is forgotten, and you are off every leaderboard.` }
      : { text: line`You have no linked account, so there is nothing to forget.` };
  },
};
