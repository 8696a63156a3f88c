import { InteractionContextType, PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import { removeEntry, restoreEntry } from '../src/app/club/removals.js';
import { type Call, type Command, type Context, requireAdmin } from '../src/discord/command.js';
import { offering } from '../src/discord/offers.js';
import { siteChoices } from '../src/discord/player.js';
import { ONLINE_SITES, SITES } from '../src/games/sites.js';
import { parseUsername } from '../src/sites/username.js';
import { code, type Reply, rich, strong } from '../src/view/reply.js';

async function change(
  { interaction, services }: Context,
  [action, site, name]: readonly string[],
): Promise<Reply> {
  const guildId = requireAdmin(interaction);
  const entry = { name, site: ONLINE_SITES.find((each) => each === site) };
  if (action === 'undo') {
    const wasRemoved = restoreEntry(services, guildId, entry);
    return {
      text: rich`${strong(name)} ${wasRemoved ? 'may be ranked here again' : 'had not been removed'}.`,
    };
  }
  return {
    text: removeEntry(services, guildId, entry)
      ? rich`${strong(name)} is off the leaderboard, and stays off until you run this again with ${code('undo')}.`
      : rich`Nobody on this leaderboard is called ${strong(name)}, so check the spelling and the site.`,
  };
}

export const remove: Command = {
  definition: new SlashCommandBuilder()
    .setName('remove')
    .setDescription("Take an entry off this server's leaderboard")
    .setContexts(InteractionContextType.Guild)
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .addStringOption((option) =>
      option.setName('username').setDescription('The name on the leaderboard').setRequired(true),
    )
    .addBooleanOption((option) => option.setName('undo').setDescription('Let them back on'))
    .addStringOption((option) =>
      option
        .setName('site')
        .setDescription('If two members have that name')
        .addChoices(siteChoices(ONLINE_SITES)),
    ),
  isPrivate: true,

  run(call: Call): Promise<Reply> {
    const { options } = call.interaction;
    const { name, site } = parseUsername(options.getString('username', true));
    const action = options.getBoolean('undo') ? 'undo' : 'remove';
    const onSites = ONLINE_SITES.map((each) => ({
      label: `On ${SITES[each].name}`,
      command: 'remove',
      state: [action, each, name],
    }));
    return offering(
      ({ kind }) => (kind === 'nameOnBothSites' ? onSites : []),
      () => change(call, [action, site ?? options.getString('site') ?? '', name]),
    );
  },

  press: change,
};
