import { SlashCommandBuilder } from 'discord.js';
import { compare as comparePlayers } from '../src/coach/compare.js';
import type { Sample } from '../src/coach/sample.js';
import type { Call, Command } from '../src/discord/command.js';
import { requestedSamples, withSourceOptions } from '../src/discord/player.js';
import { compareReply } from '../src/view/replies/compare.js';
import type { Reply } from '../src/view/reply.js';

export const compare: Command = {
  definition: withSourceOptions(
    new SlashCommandBuilder()
      .setName('compare')
      .setDescription('Two repertoires on one map, and preparation for a game between them')
      .addStringOption((option) =>
        option
          .setName('opponent')
          .setDescription("The opponent's name, or their profile's address")
          .setRequired(true),
      )
      .addStringOption((option) =>
        option.setName('username').setDescription('Who is preparing; you, if you have used /link'),
      ),
  ),
  // Preparation is no use once the opponent has read it.
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const model = call.services.model();
    const replyOn = ([first, second]: readonly Sample[]): Reply =>
      compareReply(comparePlayers(model, first, second), model);
    return replyOn(
      await requestedSamples(call, ['username', 'opponent'], (drafts) => call.showDraft(replyOn(drafts))),
    );
  },
};
