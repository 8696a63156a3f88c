import { NEW_ROUND, type Round } from '../src/coach/training/round.js';
import type { Database } from './open.js';

export function roundOf(db: Database, userId: string): Round {
  const row = db
    .prepare<[string], { asked: number; missed: string; pending: string }>(
      'SELECT asked, missed, pending FROM rounds WHERE user_id = ?',
    )
    .get(userId);
  return row
    ? { asked: row.asked, missed: JSON.parse(row.missed), pending: JSON.parse(row.pending) }
    : NEW_ROUND;
}

export function saveRound(db: Database, userId: string, { asked, missed, pending }: Round): void {
  db.prepare('INSERT OR REPLACE INTO rounds (user_id, asked, missed, pending) VALUES (?, ?, ?, ?)').run(
    userId,
    asked,
    JSON.stringify(missed),
    JSON.stringify(pending),
  );
}
