// Days and weeks are stored as numbers counted from 1970. They are wall-clock days, so adding to one is safe,
// while a day's worth of milliseconds is an hour out when the clocks change.
import { DateTime, IANAZone } from 'luxon';
import { DAY_MS, WEEK_DAYS } from './time.js';

/** An hour of the week on a wall clock. Weekday 0 is Monday. */
interface WeeklyTime {
  readonly weekday: number;
  readonly hour: number;
  readonly timeZone: string;
}

/** 5 January 1970, which starts week 0. */
const FIRST_MONDAY = 4;
/** So that the host's language changes nothing. */
const LOCALE = 'en-US';

function timeIn(timeZone: string, atMs: number): DateTime {
  return DateTime.fromMillis(atMs, { zone: IANAZone.create(timeZone), locale: LOCALE });
}

/** What the wall clock shows, in a zone whose clocks never change. */
function onWall(time: DateTime): DateTime {
  return time.setZone('utc', { keepLocalTime: true });
}

function dayOf(time: DateTime): number {
  return Math.floor(onWall(time).toMillis() / DAY_MS);
}

function dateOf(day: number): DateTime {
  return DateTime.fromMillis(day * DAY_MS, { zone: 'utc', locale: LOCALE });
}

/**
 * The latest week in which that hour has come. It goes by the wall clock, so an hour that daylight saving
 * skips has passed, and one that it repeats is in the same week.
 */
export function dueWeek({ weekday, hour, timeZone }: WeeklyTime, nowMs: number): number {
  const shifted = onWall(timeIn(timeZone, nowMs)).minus({ days: weekday, hours: hour });
  return (dayOf(shifted.startOf('week')) - FIRST_MONDAY) / WEEK_DAYS;
}

/** Days since 1970, by the wall clock there. */
export function dayIn(timeZone: string, atMs: number): number {
  return dayOf(timeIn(timeZone, atMs));
}

export function hourIn(timeZone: string, atMs: number): number {
  return timeIn(timeZone, atMs).hour;
}

/** On how many different days those times fall there. */
export function countDays(timeZone: string, timesMs: readonly number[]): number {
  return new Set(timesMs.map((atMs) => dayIn(timeZone, atMs))).size;
}

/** When the last `days` began there, today being one of them. */
export function startOfLastDaysMs(timeZone: string, nowMs: number, days: number): number {
  return timeIn(timeZone, nowMs)
    .minus({ days: days - 1 })
    .startOf('day')
    .toMillis();
}

/** The same time on the wall clock there, a week earlier. */
export function weekBeforeMs(timeZone: string, atMs: number): number {
  return timeIn(timeZone, atMs).minus({ weeks: 1 }).toMillis();
}

/** The Sunday that ends that day's week. */
export function sundayOf(day: number): number {
  return dayOf(dateOf(day).endOf('week'));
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

/** From `2026-03-14`, "today", "tomorrow", or a weekday, which means the next one after today. */
export function parseDay(typed: string, today: number): number | undefined {
  const word = typed.trim().toLowerCase();
  if (word === 'today') return today;
  if (word === 'tomorrow') return today + 1;
  const weekday = WEEKDAYS.findIndex((name) => word.length >= 3 && name.toLowerCase().startsWith(word));
  if (weekday >= 0) {
    const thisWeek = dayOf(dateOf(today).startOf('week').plus({ days: weekday }));
    return thisWeek > today ? thisWeek : thisWeek + WEEK_DAYS;
  }
  const date = DateTime.fromFormat(word, 'yyyy-MM-dd', { zone: 'utc', locale: LOCALE });
  return date.isValid ? dayOf(date) : undefined;
}
