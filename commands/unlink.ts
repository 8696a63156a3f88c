import { SlashCommandBuilder } from 'discord.js';
import { forgetMember } from '../src/app/club/linking.js';
import type { Call, Command } from '../src/discord/command.js';
import { line, type Reply } from '../src/view/reply.js';

export const unlink: Command = {
  definition: new SlashCommandBuilder()
    .setName('unlink')
    .setDescription('Delete all that the bot holds about you'),
  isPrivate: true,
  isUrgent: true,

  async run({ interaction, services }: Call): Promise<Reply> {
    return forgetMember(services, interaction.user.id)
      ? { text: line`Your account, games, goal and drills are forgotten, and you are off every leaderboard.` }
      : { text: line`The bot holds nothing about you, so there is nothing to forget.` };
  },
};
