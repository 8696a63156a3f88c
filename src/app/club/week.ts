import type { GuildSettings } from '../../coach/leaderboard/settings.js';
import { DAY_MS, HOUR_MS } from '../../time.js';

const FIRST_MONDAY_MS = Date.UTC(1970, 0, 5);

const clocks = new Map<string, Intl.DateTimeFormat>();

/** What the wall clock shows there, as if it were UTC. */
function wallMs(timeZone: string, nowMs: number): number {
  const clock =
    clocks.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  clocks.set(timeZone, clock);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(clock.format(nowMs)) ?? [];
  return nowMs + (sign === '-' ? -1 : 1) * (Number(hours) + Number(minutes) / 60) * HOUR_MS;
}

/**
 * The latest week whose post has fallen due. It goes by the wall clock, so an hour that daylight saving
 * skips has passed, and one that it repeats is in the same week.
 */
export function dueWeek(
  { weekday, hour, timeZone }: Pick<GuildSettings, 'weekday' | 'hour' | 'timeZone'>,
  nowMs: number,
): number {
  const sinceFirstMs = wallMs(timeZone, nowMs) - FIRST_MONDAY_MS - weekday * DAY_MS - hour * HOUR_MS;
  return Math.floor(sinceFirstMs / (7 * DAY_MS));
}
