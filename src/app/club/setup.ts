import { guildOf, saveClassRole, saveSettings } from '../../../db/guilds.js';
import { dueWeek } from '../../base/calendar.js';
import type { GuildSettings } from '../../coach/club/leaderboard/settings.js';
import type { Services } from '../runtime/services.js';

export function settingsOf({ db }: Services, guildId: string): GuildSettings {
  return guildOf(db, guildId);
}

/** Returns whether this week's post is now overdue. */
export function changeSettings(
  { db }: Services,
  guildId: string,
  settings: GuildSettings,
): { isOverdue: boolean } {
  const old = guildOf(db, guildId);
  const due = dueWeek(settings, Date.now());
  // A new server's first post is the next one due. After that, each week has one, whatever its day.
  const isOwed =
    (old.channelId !== undefined || old.trouble !== undefined) && dueWeek(old, Date.now()) > old.postedWeek;
  const postedWeek = old.hasPosted || isOwed ? old.postedWeek : due;
  saveSettings(db, { ...old, ...settings, postedWeek });
  saveClassRole(db, guildId, settings.classRoleId);
  return { isOverdue: due > postedWeek };
}

export function chooseClassRole({ db }: Services, guildId: string, roleId: string | undefined): void {
  saveClassRole(db, guildId, roleId);
}
