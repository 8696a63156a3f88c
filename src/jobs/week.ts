import { DAY_MS } from '../model/outing.js';

const WEEK_MS = 7 * DAY_MS;
const FIRST_POST_MS = Date.UTC(1970, 0, 5, 9);

export const POST_TIME = 'Mondays at 09:00 UTC';

/** When the latest weekly post fell due. */
export function lastDueMs(nowMs: number): number {
  return nowMs - ((nowMs - FIRST_POST_MS) % WEEK_MS);
}
