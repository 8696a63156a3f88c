import { ChannelType, InteractionContextType, PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import { guildOf, saveSettings } from '../db/guilds.js';
import { parseTimeZone, timeZonesLike } from '../src/app/club/timeZones.js';
import { dueWeek } from '../src/app/club/week.js';
import type { Services } from '../src/app/services.js';
import type { GuildSettings } from '../src/coach/leaderboard/settings.js';
import { type Call, type Command, MAX_COMPLETIONS, requireAdmin } from '../src/discord/command.js';
import { missingToPost, readsHistory } from '../src/discord/permissions.js';
import { SPEEDS } from '../src/games/timeControl.js';
import { Failure } from '../src/problem.js';
import { setupReply, WEEKDAYS } from '../src/view/replies/setup.js';
import type { Reply } from '../src/view/reply.js';

const CHANNEL_TYPES = [ChannelType.GuildText, ChannelType.GuildAnnouncement] as const;

const choicesOf = (values: readonly string[]): { name: string; value: string }[] =>
  values.map((value) => ({ name: value, value }));

/** What is not given stays as it was. */
function chosenSettings({ interaction }: Call, old: GuildSettings): GuildSettings & { channelId: string } {
  const { options } = interaction;
  const [weekday, zone, speed] = ['weekday', 'timezone', 'speed'].map((name) => options.getString(name));
  const timeZone = zone === null ? old.timeZone : parseTimeZone(zone);
  if (timeZone === undefined) throw new Failure({ kind: 'unknownTimeZone', typed: zone ?? '' });
  return {
    channelId: options.getChannel('channel')?.id ?? old.channelId ?? interaction.channelId,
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
        .addChannelTypes(...CHANNEL_TYPES),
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
    const channel = interaction.guild?.channels.cache.get(settings.channelId);
    const granted = channel?.permissionsFor(interaction.client.user);
    if (!granted || !CHANNEL_TYPES.some((type) => type === channel?.type))
      throw new Failure({ kind: 'notTextChannel' });
    const missing = missingToPost(granted);
    if (missing.length > 0) throw new Failure({ kind: 'cannotPost', missing });

    const due = dueWeek(settings, Date.now());
    // A new server's first post is the next one due. After that, each week has one, whatever its day.
    const isOwed = old.postedWeek > 0 && dueWeek(old, Date.now()) > old.postedWeek;
    const postedWeek = old.hasPosted || isOwed ? old.postedWeek : due;
    saveSettings(services.db, { ...old, ...settings, postedWeek });
    return setupReply(settings, { isOverdue: due > postedWeek, readsHistory: readsHistory(granted) });
  },

  complete(_: Services, typed: string): { name: string; value: string }[] {
    return choicesOf(timeZonesLike(typed, MAX_COMPLETIONS));
  },
};
