import { SlashCommandBuilder } from 'discord.js';
import { joinBoard, saveLink } from '../db/links.js';
import type { Call, Command } from '../src/discord/command.js';
import { fetchSample } from '../src/discord/player.js';
import { Failure } from '../src/problem.js';
import { lichessAccount } from '../src/sites/sync.js';
import { parseUsername } from '../src/sites/username.js';
import { code, line, type Reply, strong } from '../src/view/reply.js';

export const link: Command = {
  definition: new SlashCommandBuilder()
    .setName('link')
    .setDescription("Save your Lichess name, and join this server's leaderboard")
    .addStringOption((option) =>
      option.setName('username').setDescription('Your Lichess name').setRequired(true),
    ),
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const { interaction, services } = call;
    const { username } = await services.lichess.profile(
      parseUsername(interaction.options.getString('username', true)),
      'command',
    );
    saveLink(services.db, { ...lichessAccount(username), userId: interaction.user.id, name: username });
    if (interaction.guildId) joinBoard(services.db, interaction.guildId, interaction.user.id);
    // The link stands even if the games cannot be had now: the next report fetches them.
    await fetchSample(call, username).catch((error: unknown) => {
      if (!(error instanceof Failure)) throw error;
    });
    const board = interaction.guildId ? " and have joined this server's leaderboard" : '';
    return {
      text: line`You are linked to ${strong(username)}${board}. Start with ${code('/repertoire')}; ${code('/unlink')} undoes this.`,
    };
  },
};
