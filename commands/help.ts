import { SlashCommandBuilder } from 'discord.js';
import { accountsOf } from '../src/app/member.js';
import { privacyPolicy } from '../src/app/runtime/privacy.js';
import { type Call, type Command, isAdmin, isCoach } from '../src/discord/command.js';
import { helpReply, privacyReply } from '../src/view/replies/help.js';
import type { Reply } from '../src/view/reply.js';

export const help: Command = {
  definition: new SlashCommandBuilder()
    .setName('help')
    .setDescription('How to start, and what the bot stores'),
  isPrivate: true,

  async run({ services, interaction }: Call): Promise<Reply> {
    const reader = {
      isLinked: accountsOf(services, interaction.user.id).length > 0,
      isCoach: isCoach(services, interaction),
      isAdmin: isAdmin(interaction),
    };
    return helpReply(reader, services.settings.TABIYA_PRIVACY_URL);
  },

  async press(): Promise<Reply> {
    return privacyReply(privacyPolicy());
  },
};
