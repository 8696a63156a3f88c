import { NEW_ROUND, type Round } from '../src/coach/training/round.js';
import type { Database } from './open.js';

export function roundOf(db: Database, userId: string): Round {
  const row = db
    .prepare<[string], { asked: number; missed: string }>(
      'SELECT asked, missed FROM rounds WHERE user_id = ?',
    )
    .get(userId);
  return row ? { asked: row.asked, missed: JSON.parse(row.missed) } : NEW_ROUND;
}

export function saveRound(db: Database, userId: string, { asked, missed }: Round): void {
  db.prepare('INSERT OR REPLACE INTO rounds (user_id, asked, missed) VALUES (?, ?, ?)').run(
    userId,
    asked,
    JSON.stringify(missed),
  );
}
