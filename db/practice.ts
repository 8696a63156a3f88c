import { HOUR_MS } from '../src/base/time.js';
import type { Database } from './open.js';

/** Midnight falls on a quarter of an hour in every time zone, but in India, say, not on an hour of UTC. */
const QUARTER_MS = HOUR_MS / 4;

export function markPractice(db: Database, userId: string, nowMs: number): void {
  db.prepare(
    `INSERT INTO practice (user_id, practised_at) SELECT :userId, :startMs
     WHERE NOT EXISTS (SELECT 1 FROM practice WHERE user_id = :userId AND practised_at = :startMs)`,
  ).run({ userId, startMs: nowMs - (nowMs % QUARTER_MS) });
}

/**
 * The start of each quarter of an hour with a drill, from the one that holds `sinceMs`. A row on the hour may be
 * from a release that stored whole hours, so it stands for all of its hour.
 */
export function practiceSince(db: Database, userId: string, sinceMs: number): number[] {
  return db
    .prepare<[string, number], number>(
      `SELECT practised_at FROM practice WHERE user_id = ?
       AND practised_at + iif(practised_at % ${HOUR_MS}, ${QUARTER_MS}, ${HOUR_MS}) > ?`,
    )
    .pluck()
    .all(userId, sinceMs);
}

/** Each member's latest stays, since a reminder waits for a drill that is later than the last reminder. */
export function forgetPracticeBefore(db: Database, beforeMs: number): void {
  db.prepare(
    `DELETE FROM practice WHERE practised_at < ?
     AND practised_at < (SELECT max(practised_at) FROM practice AS own WHERE own.user_id = practice.user_id)`,
  ).run(beforeMs);
}
