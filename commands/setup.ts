import { InteractionContextType, PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import { changeSettings, settingsOf } from '../src/app/club/setup.js';
import { parseTimeZone, timeZonesLike } from '../src/app/club/timeZones.js';
import type { Services } from '../src/app/runtime/services.js';
import type { GuildSettings } from '../src/coach/leaderboard/settings.js';
import { type Call, type Command, MAX_COMPLETIONS, requireAdmin } from '../src/discord/command.js';
import { POSTING_CHANNELS, readsHistory, requirePostingRights } from '../src/discord/permissions.js';
import { SPEEDS } from '../src/games/timeControl.js';
import { Failure } from '../src/problem.js';
import { setupReply, WEEKDAYS } from '../src/view/replies/setup.js';
import type { Reply } from '../src/view/reply.js';

const choicesOf = (values: readonly string[]): { name: string; value: string }[] =>
  values.map((value) => ({ name: value, value }));

/** What is not given stays as it was. */
function chosenSettings({ interaction }: Call, old: GuildSettings): GuildSettings & { channelId: string } {
  const { options } = interaction;
  const weekday = options.getString('weekday');
  const zone = options.getString('timezone');
  const speed = options.getString('speed');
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
        .addChannelTypes(...POSTING_CHANNELS),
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
    const guildId = requireAdmin(interaction);
    const settings = chosenSettings(call, settingsOf(services, guildId));
    const granted = requirePostingRights(interaction, settings.channelId);
    return setupReply(settings, {
      ...changeSettings(services, guildId, settings),
      readsHistory: readsHistory(granted),
    });
  },

  complete(_: Services, typed: string): { name: string; value: string }[] {
    return choicesOf(timeZonesLike(typed, MAX_COMPLETIONS));
  },
};
