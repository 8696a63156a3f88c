import { SlashCommandBuilder } from 'discord.js';
import { privacyPolicy } from '../src/app/runtime/privacy.js';
import type { Call, Command } from '../src/discord/command.js';
import { helpReply, privacyReply } from '../src/view/replies/help.js';
import type { Reply } from '../src/view/reply.js';

export const help: Command = {
  definition: new SlashCommandBuilder()
    .setName('help')
    .setDescription('How to start, and what the bot stores'),
  isPrivate: true,

  async run({ services }: Call): Promise<Reply> {
    return helpReply(services.settings.TABIYA_PRIVACY_URL);
  },

  async press(): Promise<Reply> {
    return privacyReply(privacyPolicy());
  },
};
