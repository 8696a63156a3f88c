import { ChannelType, InteractionContextType, PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import { choosePostChannel } from '../db/guilds.js';
import { type Call, type Command, requireGuildId } from '../src/discord/command.js';
import { POST_TIME } from '../src/jobs/week.js';
import { Failure } from '../src/problem.js';
import { code, line, type Reply } from '../src/view/reply.js';

const POSTING_PERMISSIONS = {
  'View Channel': PermissionFlagsBits.ViewChannel,
  'Send Messages': PermissionFlagsBits.SendMessages,
  'Embed Links': PermissionFlagsBits.EmbedLinks,
  'Attach Files': PermissionFlagsBits.AttachFiles,
};

export const setup: Command = {
  definition: new SlashCommandBuilder()
    .setName('setup')
    .setDescription('Choose the channel for the weekly leaderboard')
    .setContexts(InteractionContextType.Guild)
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .addChannelOption((option) =>
      option
        .setName('channel')
        .setDescription('Where to post; this channel by default')
        .addChannelTypes(ChannelType.GuildText, ChannelType.GuildAnnouncement),
    ),
  isPrivate: true,

  async run({ interaction, services }: Call): Promise<Reply> {
    const guildId = requireGuildId(interaction);
    if (!interaction.memberPermissions?.has(PermissionFlagsBits.ManageGuild))
      throw new Failure({ kind: 'adminOnly' });
    const channelId = interaction.options.getChannel('channel')?.id ?? interaction.channelId;
    const granted =
      interaction.guild?.channels.cache.get(channelId)?.permissionsFor(interaction.client.user) ??
      interaction.appPermissions;
    const missing = Object.entries(POSTING_PERMISSIONS).flatMap(([name, bit]) =>
      granted.has(bit) ? [] : name,
    );
    if (missing.length > 0) throw new Failure({ kind: 'cannotPost', missing });

    choosePostChannel(services.db, { guildId, channelId }, Date.now());
    return {
      text: line`The leaderboard will be posted in ${{ kind: 'channel', id: channelId }} on ${POST_TIME}. Members join it with ${code('/link')}.`,
    };
  },
};
