import { dayIn, hourIn } from '../../calendar.js';

/** The direct messages that a member has asked for. */
export interface Reminders {
  readonly wantsPlan: boolean;
  readonly wantsDrills: boolean;
  readonly hour: number;
  readonly timeZone: string;
  /** They are off because Discord refused one. */
  readonly wasRefused: boolean;
  readonly planSentAtMs: number;
  readonly drillsSentAtMs: number;
}

export const DEFAULT_REMINDER_HOUR = 18;
/** After the bot has been down, a message is this late at most, and else waits for the next day. */
export const LATEST_HOURS = 3;

/** It is the member's hour, and they have had no message today. */
export function isTimeToRemind(
  { hour, timeZone, planSentAtMs, drillsSentAtMs }: Reminders,
  nowMs: number,
): boolean {
  const hoursLate = hourIn(timeZone, nowMs) - hour;
  const lastDay = dayIn(timeZone, Math.max(planSentAtMs, drillsSentAtMs));
  return hoursLate >= 0 && hoursLate < LATEST_HOURS && dayIn(timeZone, nowMs) > lastDay;
}
