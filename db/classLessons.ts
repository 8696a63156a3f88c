import type { KeptLesson, LessonPosition } from '../src/coach/club/class/classLesson.js';
import { type Database, inTransaction } from './open.js';

interface Row extends Pick<KeptLesson, 'id' | 'audience' | 'madeAtMs' | 'state'> {
  readonly subject: string;
}

/** The latest first. */
export function lessonsIn(db: Database, guildId: string): KeptLesson[] {
  const positions = db
    .prepare<[number], [number, string]>(
      'SELECT student_id, record FROM lesson_positions WHERE lesson_id = ? ORDER BY rowid',
    )
    .raw();
  return db
    .prepare<[string], Row>(
      'SELECT id, audience, state, made_at AS madeAtMs, subject FROM class_lessons WHERE guild_id = ? ORDER BY id DESC',
    )
    .all(guildId)
    .map((row) => ({
      ...row,
      subject: JSON.parse(row.subject),
      positions: positions
        .all(row.id)
        .map(([studentId, record]): LessonPosition => ({ ...JSON.parse(record), studentId })),
    }));
}

/** Returns its id. */
export function saveLesson(db: Database, guildId: string, lesson: Omit<KeptLesson, 'id' | 'state'>): number {
  const { audience, madeAtMs, subject, positions } = lesson;
  const insert = db.prepare('INSERT INTO lesson_positions (lesson_id, student_id, record) VALUES (?, ?, ?)');
  return inTransaction(db, () => {
    const { lastInsertRowid: id } = db
      .prepare('INSERT INTO class_lessons (guild_id, audience, made_at, subject) VALUES (?, ?, ?, ?)')
      .run(guildId, audience, madeAtMs, JSON.stringify(subject));
    for (const { studentId, ...record } of positions) insert.run(id, studentId, JSON.stringify(record));
    return Number(id);
  });
}

/** One that has been started stays so. */
export function markLesson(db: Database, id: number, state: KeptLesson['state']): void {
  db.prepare("UPDATE class_lessons SET state = ? WHERE id = ? AND state <> 'started'").run(state, id);
}

export function forgetLessonsBefore(db: Database, beforeMs: number): void {
  db.prepare('DELETE FROM class_lessons WHERE made_at < ?').run(beforeMs);
}

export function forgetLessonPositions(db: Database, userId: string): void {
  db.prepare(
    'DELETE FROM lesson_positions WHERE student_id IN (SELECT id FROM students WHERE user_id = ?)',
  ).run(userId);
}
