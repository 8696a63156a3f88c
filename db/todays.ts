import type { KeptToday, Today } from '../src/coach/training/today/today.js';
import type { Database } from './open.js';

export function todayOf(db: Database, userId: string): KeptToday | undefined {
  const row = db
    .prepare<[string], { version: number; record: string }>(
      'SELECT version, record FROM todays WHERE user_id = ?',
    )
    .get(userId);
  return row && { version: row.version, today: JSON.parse(row.record) };
}

export function saveToday(db: Database, userId: string, today: Today): KeptToday {
  const version = (todayOf(db, userId)?.version ?? 0) + 1;
  db.prepare('INSERT OR REPLACE INTO todays (user_id, version, record) VALUES (?, ?, ?)').run(
    userId,
    version,
    JSON.stringify(today),
  );
  return { version, today };
}
