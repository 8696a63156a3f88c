import type { Extract } from '../src/games/extract.js';
import type { Database } from './open.js';

/** As many as there are reports on a file. */
const KEPT_FOR_EACH_USER = 5;

export function saveUpload(db: Database, id: string, userId: string, extract: Extract, nowMs: number): void {
  db.prepare('INSERT OR REPLACE INTO uploads (id, user_id, saved_at, record) VALUES (?, ?, ?, ?)').run(
    id,
    userId,
    nowMs,
    JSON.stringify(extract),
  );
  db.prepare(
    `DELETE FROM uploads WHERE id IN (
       SELECT id FROM uploads WHERE user_id = ? ORDER BY saved_at DESC LIMIT -1 OFFSET ${KEPT_FOR_EACH_USER})`,
  ).run(userId);
}

export function uploadOf(db: Database, id: string): Extract | undefined {
  const record = db.prepare<[string], string>('SELECT record FROM uploads WHERE id = ?').pluck().get(id);
  return record === undefined ? undefined : JSON.parse(record);
}

export function forgetUploadsBefore(db: Database, beforeMs: number): void {
  db.prepare('DELETE FROM uploads WHERE saved_at < ?').run(beforeMs);
}
