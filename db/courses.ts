import type { KeptCourse } from '../src/coach/training/course/course.js';
import type { Outline } from '../src/coach/training/course/outline.js';
import { type Database, inTransaction } from './open.js';

/** After this many, the one that has gone unread for longest goes. */
const MOST_COURSES = 10;

export function coursesOf(db: Database, userId: string): KeptCourse[] {
  return db
    .prepare<[string], { id: number; step: number; record: string }>(
      'SELECT id, step, record FROM courses WHERE user_id = ? ORDER BY id',
    )
    .all(userId)
    .map(({ id, step, record }) => ({ ...JSON.parse(record), id, step }));
}

export function saveCourse(
  db: Database,
  userId: string,
  outline: Outline,
  nowMs: number,
  replaced: KeptCourse | undefined,
): KeptCourse {
  return inTransaction(db, () => {
    if (replaced) db.prepare('DELETE FROM courses WHERE id = ?').run(replaced.id);
    db.prepare(
      `DELETE FROM courses WHERE id IN (
         SELECT id FROM courses WHERE user_id = ? ORDER BY seen_at DESC, id DESC LIMIT -1 OFFSET ${MOST_COURSES - 1}
       )`,
    ).run(userId);
    const { lastInsertRowid } = db
      .prepare('INSERT INTO courses (user_id, step, seen_at, record) VALUES (?, 0, ?, ?)')
      .run(userId, nowMs, JSON.stringify(outline));
    return { ...outline, id: Number(lastInsertRowid), step: 0 };
  });
}

export function saveCourseStep(db: Database, id: number, step: number, nowMs: number): void {
  db.prepare('UPDATE courses SET step = ?, seen_at = ? WHERE id = ?').run(step, nowMs, id);
}
