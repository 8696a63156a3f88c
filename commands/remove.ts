import { InteractionContextType, PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import { removeEntry, restoreEntry } from '../src/app/club/removals.js';
import { type Call, type Command, requireAdmin } from '../src/discord/command.js';
import { siteChoices } from '../src/discord/player.js';
import { ONLINE_SITES } from '../src/games/sites.js';
import { parseUsername } from '../src/sites/username.js';
import { code, type Reply, rich, strong } from '../src/view/reply.js';

export const remove: Command = {
  definition: new SlashCommandBuilder()
    .setName('remove')
    .setDescription("Take an entry off this server's leaderboard")
    .setContexts(InteractionContextType.Guild)
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .addStringOption((option) =>
      option.setName('username').setDescription('The name on the board').setRequired(true),
    )
    .addBooleanOption((option) => option.setName('undo').setDescription('Let them back on'))
    .addStringOption((option) =>
      option
        .setName('site')
        .setDescription('If two members have that name')
        .addChoices(siteChoices(ONLINE_SITES)),
    ),
  isPrivate: true,

  async run({ interaction, services }: Call): Promise<Reply> {
    const guildId = requireAdmin(interaction);
    const { options } = interaction;
    const { name, site } = parseUsername(options.getString('username', true));
    const entry = { name, site: site ?? ONLINE_SITES.find((each) => each === options.getString('site')) };
    if (options.getBoolean('undo')) {
      const wasRemoved = restoreEntry(services, guildId, entry);
      return {
        text: rich`${strong(name)} ${wasRemoved ? 'may be ranked here again' : 'had not been removed'}.`,
      };
    }
    return {
      text: removeEntry(services, guildId, entry)
        ? rich`${strong(name)} is off the board, and stays off until you run this again with ${code('undo')}.`
        : rich`Nobody on this board is called ${strong(name)}, so check the spelling and the site.`,
    };
  },
};
