import { ChannelType, InteractionContextType, PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import { type GuildSettings, guildOf, saveSettings } from '../db/guilds.js';
import { dueWeek, parseTimeZone, timeZonesLike } from '../src/app/club/week.js';
import type { Services } from '../src/app/services.js';
import { type Call, type Command, requireAdmin } from '../src/discord/command.js';
import { missingToPost, readsHistory } from '../src/discord/permissions.js';
import { SPEEDS } from '../src/games/timeControl.js';
import { Failure } from '../src/problem.js';
import { setupReply, WEEKDAYS } from '../src/view/replies/setup.js';
import type { Reply } from '../src/view/reply.js';

const choicesOf = (values: readonly string[]): { name: string; value: string }[] =>
  values.map((value) => ({ name: value, value }));

/** What is not given stays as it was; a bare `/setup` chooses the channel it is typed in. */
function chosenSettings({ interaction }: Call, old: GuildSettings): GuildSettings & { channelId: string } {
  const { options } = interaction;
  const [weekday, zone, speed] = ['weekday', 'timezone', 'speed'].map((name) => options.getString(name));
  const timeZone = zone === null ? old.timeZone : parseTimeZone(zone);
  if (timeZone === undefined) throw new Failure({ kind: 'unknownTimeZone', typed: zone ?? '' });
  const keptChannel = options.data.length > 0 ? old.channelId : undefined;
  return {
    channelId: options.getChannel('channel')?.id ?? keptChannel ?? interaction.channelId,
    weekday: weekday !== null && WEEKDAYS.includes(weekday) ? WEEKDAYS.indexOf(weekday) : old.weekday,
    hour: options.getInteger('hour') ?? old.hour,
    timeZone,
    speed: speed === null ? old.speed : SPEEDS.find((each) => each === speed),
    needsProof: options.getBoolean('proof') ?? old.needsProof,
  };
}

export const setup: Command = {
  definition: new SlashCommandBuilder()
    .setName('setup')
    .setDescription('Choose where and when the weekly leaderboard is posted, and what it ranks')
    .setContexts(InteractionContextType.Guild)
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .addChannelOption((option) =>
      option
        .setName('channel')
        .setDescription('Where to post; this channel at first')
        .addChannelTypes(ChannelType.GuildText, ChannelType.GuildAnnouncement),
    )
    .addStringOption((option) =>
      option.setName('weekday').setDescription('Monday at first').addChoices(choicesOf(WEEKDAYS)),
    )
    .addIntegerOption((option) =>
      option.setName('hour').setDescription('0 to 23; 9 at first').setMinValue(0).setMaxValue(23),
    )
    .addStringOption((option) =>
      option
        .setName('timezone')
        .setDescription('Such as Europe/Berlin; UTC at first')
        .setMaxLength(100)
        .setAutocomplete(true),
    )
    .addStringOption((option) =>
      option
        .setName('speed')
        .setDescription('Which games count; all at first')
        .addChoices(choicesOf(['all', ...SPEEDS])),
    )
    .addBooleanOption((option) =>
      option.setName('proof').setDescription('Rank only proven accounts; true at first'),
    ),
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const { interaction, services } = call;
    const old = guildOf(services.db, requireAdmin(interaction));
    const settings = chosenSettings(call, old);
    const granted =
      interaction.guild?.channels.cache.get(settings.channelId)?.permissionsFor(interaction.client.user) ??
      interaction.appPermissions;
    const missing = missingToPost(granted);
    if (missing.length > 0) throw new Failure({ kind: 'cannotPost', missing });

    const due = dueWeek(settings, Date.now());
    // A new server's first post is the next one due. After that, each week has one, whatever its day.
    const postedWeek = old.postedWeek || due;
    saveSettings(services.db, { ...settings, id: old.id, postedWeek });
    return setupReply(settings, { isOverdue: due > postedWeek, readsHistory: readsHistory(granted) });
  },

  complete(_: Services, typed: string): { name: string; value: string }[] {
    return choicesOf(timeZonesLike(typed));
  },
};
