import { InteractionContextType, PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import { boardLinks, removeFromBoard, restoreToBoard } from '../db/boards.js';
import { type Call, type Command, requireAdmin } from '../src/discord/command.js';
import { playerId } from '../src/games/game.js';
import { parseUsername } from '../src/sites/username.js';
import { code, line, type Reply, strong } from '../src/view/reply.js';

export const remove: Command = {
  definition: new SlashCommandBuilder()
    .setName('remove')
    .setDescription("Take an entry off this server's leaderboard")
    .setContexts(InteractionContextType.Guild)
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .addStringOption((option) =>
      option.setName('username').setDescription('The name on the board').setRequired(true),
    )
    .addBooleanOption((option) => option.setName('undo').setDescription('Let them back on')),
  isPrivate: true,

  async run({ interaction, services: { db } }: Call): Promise<Reply> {
    const guildId = requireAdmin(interaction);
    const { name } = parseUsername(interaction.options.getString('username', true));
    if (interaction.options.getBoolean('undo')) {
      const wasRemoved = restoreToBoard(db, guildId, playerId(name));
      return {
        text: line`${strong(name)} ${wasRemoved ? 'may be ranked here again' : 'had not been removed'}.`,
      };
    }
    const entries = boardLinks(db, guildId).filter(({ id }) => id === playerId(name));
    for (const entry of entries) removeFromBoard(db, guildId, entry);
    return {
      text:
        entries.length > 0
          ? line`${strong(name)} is off the board, and stays off until you run this again with ${code('undo')}.`
          : line`Nobody on this board is called ${strong(name)}, so check the spelling.`,
    };
  },
};
