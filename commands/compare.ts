import { SlashCommandBuilder } from 'discord.js';
import { comparePlayers, type SampleSource } from '../src/app/reports/prep.js';
import { withOlderGames } from '../src/app/training/prep.js';
import type { Call, Command } from '../src/discord/command.js';
import { requestedSample, sampleAgainstFile, withSourceOptions } from '../src/discord/player.js';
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
    const { services, showDraft } = call;
    const sources: [SampleSource, SampleSource] = [
      (onStoredGames) => sampleAgainstFile(call, { onStoredGames }),
      (onStoredGames) => requestedSample(call, 'opponent', { onStoredGames }),
    ];
    const comparison = await comparePlayers(services, sources, {
      onDraft: (draft) => showDraft(compareReply(draft)),
      withOlder: (sample) => withOlderGames(services, sample),
    });
    return compareReply(comparison);
  },
};
