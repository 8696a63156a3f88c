import { DAY_MS, HOUR_MS, WEEK_DAYS, WEEK_MS } from './time.js';

/** An hour of the week on a wall clock. Weekday 0 is Monday. */
export interface WeeklyTime {
  readonly weekday: number;
  readonly hour: number;
  readonly timeZone: string;
}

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
 * The latest week in which that hour has come. It goes by the wall clock, so an hour that daylight saving
 * skips has passed, and one that it repeats is in the same week.
 */
export function dueWeek({ weekday, hour, timeZone }: WeeklyTime, nowMs: number): number {
  const sinceFirstMs = wallMs(timeZone, nowMs) - FIRST_MONDAY_MS - weekday * DAY_MS - hour * HOUR_MS;
  return Math.floor(sinceFirstMs / WEEK_MS);
}

/** Days since 1970, by the wall clock there. */
export function dayIn(timeZone: string, atMs: number): number {
  return Math.floor(wallMs(timeZone, atMs) / DAY_MS);
}

export function hourIn(timeZone: string, atMs: number): number {
  return Math.floor((wallMs(timeZone, atMs) % DAY_MS) / HOUR_MS);
}

/** On how many different days those times fall there. */
export function countDays(timeZone: string, timesMs: readonly number[]): number {
  return new Set(timesMs.map((atMs) => dayIn(timeZone, atMs))).size;
}

/** 0 is Monday. */
export function weekdayOf(day: number): number {
  return (day - FIRST_MONDAY_MS / DAY_MS) % WEEK_DAYS;
}

export const WEEKDAYS: readonly string[] = [
  'Monday',
  'Tuesday',
  'Wednesday',
  'Thursday',
  'Friday',
  'Saturday',
  'Sunday',
];

/** From `2026-03-14`, "tomorrow", or a weekday, which means the next one after today. */
export function parseDay(typed: string, today: number): number | undefined {
  const word = typed.trim().toLowerCase();
  if (word === 'tomorrow') return today + 1;
  const weekday = WEEKDAYS.findIndex((name) => word.length >= 3 && name.toLowerCase().startsWith(word));
  if (weekday >= 0) return today + 1 + ((weekday - weekdayOf(today + 1) + WEEK_DAYS) % WEEK_DAYS);
  const date = new Date(word);
  // `Date` takes 30 February for a day in March.
  return date.toJSON()?.slice(0, 10) === word ? date.getTime() / DAY_MS : undefined;
}
