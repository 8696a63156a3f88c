import { SlashCommandBuilder } from 'discord.js';
import { forgetMember } from '../src/app/player/linking.js';
import type { Call, Command } from '../src/discord/command.js';
import { type Reply, rich } from '../src/view/reply.js';

export const unlink: Command = {
  definition: new SlashCommandBuilder()
    .setName('unlink')
    .setDescription('Delete all that the bot holds about you'),
  isPrivate: true,
  isUrgent: true,

  async run({ interaction, services }: Call): Promise<Reply> {
    return (await forgetMember(services, interaction.user.id))
      ? {
          text: rich`Your account, games, books, goal, plan, drills and reminders are forgotten, and you are off every leaderboard and out of every class.`,
        }
      : { text: rich`The bot holds nothing about you, so there is nothing to forget.` };
  },
};
