import { readFileSync } from 'node:fs';
import { SlashCommandBuilder } from 'discord.js';
import { EXPIRY_DAYS } from '../db/forget.js';
import type { Call, Command } from '../src/discord/command.js';
import { packagePath } from '../src/package.js';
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
    return privacyReply(readFileSync(packagePath('docs', 'privacy.md'), 'utf8'), EXPIRY_DAYS);
  },
};
