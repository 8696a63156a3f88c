import { SlashCommandBuilder } from 'discord.js';
import { accountsOf } from '../src/app/member.js';
import { privacyPolicy } from '../src/app/runtime/privacy.js';
import { type Command, type Context, isAdmin, isCoach } from '../src/discord/command.js';
import { helpReply, privacyReply } from '../src/view/replies/help.js';
import { OPEN_ACTIONS } from '../src/view/replies/openButtons.js';
import type { Reply } from '../src/view/reply.js';

async function show({ services, interaction }: Context): Promise<Reply> {
  const reader = {
    isLinked: accountsOf(services, interaction.user.id).length > 0,
    isCoach: isCoach(services, interaction),
    isAdmin: isAdmin(interaction),
  };
  return helpReply(reader, services.settings.TABIYA_PRIVACY_URL);
}

export const help: Command = {
  definition: new SlashCommandBuilder()
    .setName('help')
    .setDescription('How to start, and what the bot stores'),
  isPrivate: true,

  run: show,

  async press(context: Context, [action]: readonly string[]): Promise<Reply> {
    return action === OPEN_ACTIONS.open ? show(context) : privacyReply(privacyPolicy());
  },
};
