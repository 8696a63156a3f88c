import { dayIn } from '../src/calendar.js';
import type { Homework, Material } from '../src/coach/training/homework.js';
import { guildOf } from './guilds.js';
import type { Database } from './open.js';

interface Row {
  id: number;
  guild_id: string;
  user_id: string;
  set_at: number;
  due_day: number;
  record: string;
}

function toHomework({ id, guild_id, user_id, set_at, due_day, record }: Row): Homework {
  return {
    ...JSON.parse(record),
    id,
    guildId: guild_id,
    userId: user_id || undefined,
    setAtMs: set_at,
    dueDay: due_day,
  };
}

/** The soonest due first. */
export function homeworkIn(db: Database, guildId: string): Homework[] {
  return db
    .prepare<[string], Row>('SELECT * FROM homework WHERE guild_id = ? ORDER BY due_day, id')
    .all(guildId)
    .map(toHomework);
}

/** The soonest due first, from all of the member's classes, but for what was due before the day they joined. */
export function homeworkFor(db: Database, userId: string): Homework[] {
  return db
    .prepare<[string], Row & { joined_at: number }>(
      `SELECT homework.*, joined_at FROM students JOIN homework USING (guild_id)
       WHERE students.user_id = ? AND homework.user_id IN ('', students.user_id)
       ORDER BY due_day, homework.id`,
    )
    .all(userId)
    .filter((row) => row.due_day >= dayIn(guildOf(db, row.guild_id).timeZone, row.joined_at))
    .map(toHomework);
}

/** Returns its id. */
export function addHomework(
  db: Database,
  material: Material,
  { guildId, userId, setAtMs, dueDay }: Omit<Homework, keyof Material | 'id'>,
): number {
  const { lastInsertRowid } = db
    .prepare('INSERT INTO homework (guild_id, user_id, set_at, due_day, record) VALUES (?, ?, ?, ?, ?)')
    .run(guildId, userId ?? '', setAtMs, dueDay, JSON.stringify(material));
  return Number(lastInsertRowid);
}

export function saveDueDay(db: Database, { id }: Homework, dueDay: number): void {
  db.prepare('UPDATE homework SET due_day = ? WHERE id = ?').run(dueDay, id);
}

export function deleteHomework(db: Database, { id }: Homework): void {
  db.prepare('DELETE FROM homework WHERE id = ?').run(id);
}

export function guildsWithHomework(db: Database): string[] {
  return db.prepare<[], string>('SELECT DISTINCT guild_id FROM homework').pluck().all();
}

export function forgetHomeworkDueBefore(db: Database, guildId: string, day: number): void {
  db.prepare('DELETE FROM homework WHERE guild_id = ? AND due_day < ?').run(guildId, day);
}
