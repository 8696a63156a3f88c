import type { Student } from '../src/coach/club/class/classRoster.js';
import { type Database, inTransaction } from './open.js';

interface Row extends Pick<Student, 'id' | 'userId' | 'name' | 'joinedAtMs'> {
  readonly site: string;
  readonly place: number;
  readonly shares_more: number;
  readonly wants_messages: number;
}

/** A second joining changes nothing, but for the consent that it adds. */
export function addStudent(
  db: Database,
  guildId: string,
  userId: string,
  nowMs: number,
  sharesMore: boolean,
): void {
  db.prepare(
    `INSERT INTO students (guild_id, user_id, joined_at, seen_at, shares_more) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT (guild_id, user_id) DO UPDATE SET shares_more = max(shares_more, excluded.shares_more)`,
  ).run(guildId, userId, nowMs, nowMs, Number(sharesMore));
}

export function saveWantsMessages(db: Database, guildId: string, userId: string, wants: boolean): void {
  db.prepare('UPDATE students SET wants_messages = ? WHERE guild_id = ? AND user_id = ?').run(
    Number(wants),
    guildId,
    userId,
  );
}

/** In all of their classes. */
export function stopHomeworkMessages(db: Database, userId: string): void {
  db.prepare('UPDATE students SET wants_messages = 0 WHERE user_id = ?').run(userId);
}

/** With the homework that was for them alone. */
export function removeStudent(db: Database, guildId: string, userId: string): void {
  inTransaction(db, () => {
    db.prepare(
      'DELETE FROM homework_notices WHERE homework_id IN (SELECT id FROM assignments WHERE guild_id = ?) AND user_id = ?',
    ).run(guildId, userId);
    for (const table of ['students', 'assignments'])
      db.prepare(`DELETE FROM ${table} WHERE guild_id = ? AND user_id = ?`).run(guildId, userId);
  });
}

export function studentOf(db: Database, guildId: string, userId: string): Student | undefined {
  return studentsOf(db, guildId).find((each) => each.userId === userId);
}

/** By name. Each has that of their Lichess account, if they have one. */
export function studentsOf(db: Database, guildId: string): Student[] {
  return db
    .prepare<[string], Row>(
      `SELECT *, row_number() OVER (PARTITION BY lower(name) ORDER BY id) AS place FROM (
         SELECT id, user_id AS userId, account_name AS name, joined_at AS joinedAtMs, max(site) AS site,
           shares_more, wants_messages
         FROM students JOIN links USING (user_id) WHERE guild_id = ? GROUP BY id)
       ORDER BY lower(name), id`,
    )
    .all(guildId)
    .map(({ id, userId, name, joinedAtMs, site, place, shares_more, wants_messages }) => ({
      id,
      userId,
      joinedAtMs,
      name: place > 1 ? `${name} (${place})` : name,
      accountName: name,
      isOnLichess: site === 'lichess',
      sharesMore: shares_more === 1,
      wantsMessages: wants_messages === 1,
    }));
}

export function guildsWithStudents(db: Database): string[] {
  return db.prepare<[], string>('SELECT DISTINCT guild_id FROM students').pluck().all();
}
