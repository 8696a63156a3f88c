import { SlashCommandBuilder } from 'discord.js';
import { forgetUser } from '../db/forget.js';
import type { Call, Command } from '../src/discord/command.js';
import { line, type Reply } from '../src/view/reply.js';

export const unlink: Command = {
  definition: new SlashCommandBuilder()
    .setName('unlink')
    .setDescription('Delete all that the bot holds about you'),
  isPrivate: true,

  async run({ interaction, services }: Call): Promise<Reply> {
    return forgetUser(services.db, interaction.user.id)
      ? { text: line`Your account, games, goal and drills are forgotten, and you are off every leaderboard.` }
      : { text: line`The bot holds nothing about you, so there is nothing to forget.` };
  },
};
