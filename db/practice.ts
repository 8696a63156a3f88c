import { HOUR_MS } from '../src/time.js';
import type { Database } from './open.js';

export function markPractice(db: Database, userId: string, nowMs: number): void {
  db.prepare(
    `INSERT INTO practice (user_id, practised_at) SELECT :userId, :hourMs
     WHERE NOT EXISTS (SELECT 1 FROM practice WHERE user_id = :userId AND practised_at = :hourMs)`,
  ).run({ userId, hourMs: nowMs - (nowMs % HOUR_MS) });
}

/** The start of each hour with a drill, from the one that holds `sinceMs`. */
export function practiceSince(db: Database, userId: string, sinceMs: number): number[] {
  return db
    .prepare<[string, number], number>(
      'SELECT practised_at FROM practice WHERE user_id = ? AND practised_at > ?',
    )
    .pluck()
    .all(userId, sinceMs - HOUR_MS);
}

/** Each member's latest stays, since a reminder waits for a drill that is later than the last reminder. */
export function forgetPracticeBefore(db: Database, beforeMs: number): void {
  db.prepare(
    `DELETE FROM practice WHERE practised_at < ?
     AND practised_at < (SELECT max(practised_at) FROM practice AS own WHERE own.user_id = practice.user_id)`,
  ).run(beforeMs);
}
