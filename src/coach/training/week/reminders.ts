import { dayIn, hourIn } from '../../../base/calendar.js';

/** The direct messages that a member has asked for. */
export interface Reminders {
  readonly wantsPlan: boolean;
  readonly wantsDrills: boolean;
  /** Today's first position. It takes the place of a reminder of drills, and shares its time. */
  readonly wantsToday: boolean;
  readonly hour: number;
  readonly timeZone: string;
  /** They are off because Discord refused one. */
  readonly wasRefused: boolean;
  readonly planSentAtMs: number;
  readonly drillsSentAtMs: number;
  /** When `wantsToday` was last switched on. */
  readonly todayAskedAtMs: number;
}

export const NO_MESSAGES = { wantsPlan: false, wantsDrills: false, wantsToday: false };

export function wantsAny({ wantsPlan, wantsDrills, wantsToday }: Reminders): boolean {
  return wantsPlan || wantsDrills || wantsToday;
}

export const DEFAULT_REMINDER_HOUR = 18;
/** After the bot has been down, a message is this late at most, and else waits for the next day. */
export const LATEST_HOURS = 3;

/** It is the member's hour, and they have had no message today. */
export function isTimeToRemind(
  { hour, timeZone, planSentAtMs, drillsSentAtMs }: Reminders,
  nowMs: number,
): boolean {
  const hoursLate = (hourIn(timeZone, nowMs) - hour + 24) % 24;
  const lastMs = Math.max(planSentAtMs, drillsSentAtMs);
  // A message that went out late may have done so after midnight.
  const dayOf = (atMs: number): number =>
    dayIn(timeZone, atMs) - Number(hourIn(timeZone, atMs) < hour + LATEST_HOURS - 24);
  return hoursLate < LATEST_HOURS && dayOf(nowMs) > dayOf(lastMs);
}
