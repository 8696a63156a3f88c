import { SlashCommandBuilder } from 'discord.js';
import { accountOf } from '../db/accounts.js';
import { compare as comparePlayers } from '../src/coach/compare.js';
import { type Call, type Command, privateOption } from '../src/discord/command.js';
import { fetchSample, requireAccounts } from '../src/discord/player.js';
import { parseUsername } from '../src/sites/username.js';
import { compareReply } from '../src/view/replies/compare.js';
import type { Reply } from '../src/view/reply.js';

export const compare: Command = {
  definition: new SlashCommandBuilder()
    .setName('compare')
    .setDescription('Two repertoires on one map, and preparation for a game between them')
    .addStringOption((option) =>
      option.setName('opponent').setDescription("The opponent's Lichess name").setRequired(true),
    )
    .addStringOption((option) =>
      option.setName('username').setDescription('Who is preparing; you, if you have used /link'),
    )
    .addBooleanOption(privateOption),
  // Preparation is no use once the opponent has read it.
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const own = requireAccounts(call);
    const opponent = accountOf(
      'lichess',
      parseUsername(call.interaction.options.getString('opponent', true)),
    );
    const [first, second] = [await fetchSample(call, own), await fetchSample(call, [opponent])];
    const model = call.services.model();
    return compareReply(comparePlayers(model, first, second), model);
  },
};
