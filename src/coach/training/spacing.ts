import { DAY_MS, HOUR_MS } from '../../time.js';

export interface Memory {
  /** Right answers in a row. */
  readonly streak: number;
  readonly dueAtMs: number;
}

/** Leitner's boxes: the wait after each right answer in a row. */
const WAIT_DAYS = [1, 3, 7, 16, 35, 80];
export const LONGEST_WAIT_MS: number = Math.max(...WAIT_DAYS) * DAY_MS;
const RETRY_MS = 10 * 60_000;
/** So that an evening's drill is due again the next evening, even a little earlier. */
const SLACK_MS = 4 * HOUR_MS;

/** A right answer given early proves little, and leaves the schedule alone. */
export function afterAnswer({ streak, dueAtMs }: Memory, isRight: boolean, nowMs: number): Memory {
  if (!isRight) return { streak: 0, dueAtMs: nowMs + RETRY_MS };
  if (nowMs < dueAtMs) return { streak, dueAtMs };
  return {
    streak: streak + 1,
    dueAtMs: nowMs + WAIT_DAYS[Math.min(streak, WAIT_DAYS.length - 1)] * DAY_MS - SLACK_MS,
  };
}
