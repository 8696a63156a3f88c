import type { KeptPlan } from '../src/coach/prep/prep.js';
import { replaceCards } from './cards.js';
import { type Database, inTransaction } from './open.js';

/** The last one's cards go with it. */
export function savePrep(db: Database, userId: string, id: string, plan: KeptPlan, nowMs: number): void {
  replaceCards(db, userId, { prep: [] }, nowMs);
  db.prepare('INSERT OR REPLACE INTO preps (user_id, id, saved_at, record) VALUES (?, ?, ?, ?)').run(
    userId,
    id,
    nowMs,
    JSON.stringify(plan),
  );
}

export function prepOf(db: Database, userId: string, id: string): KeptPlan | undefined {
  const record = db
    .prepare<[string, string], string>('SELECT record FROM preps WHERE user_id = ? AND id = ?')
    .pluck()
    .get(userId, id);
  return record === undefined ? undefined : JSON.parse(record);
}

/** With their cards. */
export function forgetPrepsBefore(db: Database, beforeMs: number, nowMs: number): void {
  inTransaction(db, () => {
    const users = db
      .prepare<[number], string>('DELETE FROM preps WHERE saved_at < ? RETURNING user_id')
      .pluck()
      .all(beforeMs);
    for (const userId of users) replaceCards(db, userId, { prep: [] }, nowMs);
  });
}
