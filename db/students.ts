import type { Student } from '../src/coach/club/class/classRoster.js';
import { type Database, inTransaction } from './open.js';

/** A second joining changes nothing. */
export function addStudent(db: Database, guildId: string, userId: string, nowMs: number): void {
  db.prepare(
    'INSERT OR IGNORE INTO students (guild_id, user_id, joined_at, seen_at) VALUES (?, ?, ?, ?)',
  ).run(guildId, userId, nowMs, nowMs);
}

/** With the homework that was for them alone. */
export function removeStudent(db: Database, guildId: string, userId: string): void {
  inTransaction(db, () => {
    for (const table of ['students', 'assignments'])
      db.prepare(`DELETE FROM ${table} WHERE guild_id = ? AND user_id = ?`).run(guildId, userId);
  });
}

export function isStudent(db: Database, guildId: string, userId: string): boolean {
  return (
    db.prepare('SELECT 1 FROM students WHERE guild_id = ? AND user_id = ?').get(guildId, userId) !== undefined
  );
}

/** By name. Each has that of their Lichess account, if they have one. */
export function studentsOf(db: Database, guildId: string): Student[] {
  return db
    .prepare<[string], Student & { place: number }>(
      `SELECT *, row_number() OVER (PARTITION BY lower(name) ORDER BY id) AS place FROM (
         SELECT id, user_id AS userId, account_name AS name, joined_at AS joinedAtMs, max(site)
         FROM students JOIN links USING (user_id) WHERE guild_id = ? GROUP BY id)
       ORDER BY lower(name), id`,
    )
    .all(guildId)
    .map(({ id, userId, name, joinedAtMs, place }) => ({
      id,
      userId,
      joinedAtMs,
      name: place > 1 ? `${name} (${place})` : name,
    }));
}

export function guildsWithStudents(db: Database): string[] {
  return db.prepare<[], string>('SELECT DISTINCT guild_id FROM students').pluck().all();
}
