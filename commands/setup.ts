import { InteractionContextType, PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import { changeSettings, chooseClassRole, settingsOf } from '../src/app/club/setup.js';
import { WEEKDAYS } from '../src/base/calendar.js';
import { Failure } from '../src/base/problem.js';
import type { GuildSettings } from '../src/coach/club/leaderboard/settings.js';
import { type Call, type Command, type Context, choicesOf, requireAdmin } from '../src/discord/command.js';
import { POSTING_CHANNELS, readsHistory, requirePostingRights } from '../src/discord/permissions.js';
import { chosenTimeZone, completeTimeZone, timeZoneOption } from '../src/discord/timeZoneOption.js';
import { SPEEDS } from '../src/games/timeControl.js';
import { classRoleReply, setupReply } from '../src/view/replies/setup.js';
import type { Reply } from '../src/view/reply.js';

/** What is not given stays as it was. */
function chosenSettings(call: Call, old: GuildSettings): GuildSettings & { channelId: string } {
  const { interaction } = call;
  const { options } = interaction;
  const weekday = options.getString('weekday');
  const speed = options.getString('speed');
  return {
    channelId: options.getChannel('channel')?.id ?? old.channelId ?? interaction.channelId,
    weekday: weekday !== null && WEEKDAYS.includes(weekday) ? WEEKDAYS.indexOf(weekday) : old.weekday,
    hour: options.getInteger('hour') ?? old.hour,
    timeZone: chosenTimeZone(call) ?? old.timeZone,
    speed: speed === null ? old.speed : SPEEDS.find((each) => each === speed),
    needsProof: options.getBoolean('proof') ?? old.needsProof,
    classRoleId: options.getRole('coach')?.id ?? old.classRoleId,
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
    .addStringOption(timeZoneOption('Such as Europe/Berlin; UTC at first'))
    .addStringOption((option) =>
      option
        .setName('speed')
        .setDescription('Which games count; all at first')
        .addChoices(choicesOf(['all', ...SPEEDS])),
    )
    .addBooleanOption((option) =>
      option.setName('proof').setDescription('Rank only proven accounts; true at first'),
    )
    .addRoleOption((option) =>
      option.setName('coach').setDescription('Who may coach with /class, beside Manage Server'),
    ),
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const { interaction, services } = call;
    const guildId = requireAdmin(interaction);
    const settings = chosenSettings(call, settingsOf(services, guildId));
    // The role @everyone has the server's id.
    if (settings.classRoleId === guildId) throw new Failure({ kind: 'everyoneAsCoach' });
    // A server may want a class and no weekly post.
    const given = interaction.options.data
      .map(({ name }) => name)
      .sort()
      .join();
    const { channelId } = settingsOf(services, guildId);
    if (given === 'coach' || (given === 'coach,timezone' && channelId === undefined)) {
      changeSettings(services, guildId, { ...settings, channelId });
      return classRoleReply(settings.classRoleId);
    }
    const granted = requirePostingRights(interaction, settings.channelId);
    return setupReply(settings, {
      ...changeSettings(services, guildId, settings),
      readsHistory: readsHistory(granted),
    });
  },

  async press({ interaction, services }: Context): Promise<Reply> {
    chooseClassRole(services, requireAdmin(interaction), undefined);
    return classRoleReply(undefined);
  },

  complete: completeTimeZone,
};
