import { assignmentsOfKind, type Unsaved } from '../src/coach/training/assignment.js';
import type { WeekPlan } from '../src/coach/training/week/plan.js';
import type { LearningTask } from '../src/coach/training/week/tasks.js';
import { deleteAssignments, ownAssignments, saveAssignment } from './assignments.js';
import { type Database, inTransaction } from './open.js';

export function weekPlanOf(db: Database, userId: string): WeekPlan | undefined {
  const row = db
    .prepare<[string], { madeAtMs: number; timeZone: string; habits: string; recap: string; shown: number }>(
      'SELECT made_at AS madeAtMs, time_zone AS timeZone, habits, recap, shown FROM week_plans WHERE user_id = ?',
    )
    .get(userId);
  return row && { ...row, habits: JSON.parse(row.habits), recap: JSON.parse(row.recap) };
}

/** With its moves to learn. */
export function forgetWeekPlan(db: Database, userId: string): void {
  deleteAssignments(db, assignmentsOfKind(ownAssignments(db, userId), 'task'));
  db.prepare('DELETE FROM week_plans WHERE user_id = ?').run(userId);
}

export function saveWeekPlan(
  db: Database,
  userId: string,
  { madeAtMs, timeZone, habits, recap }: WeekPlan,
  learning: readonly Unsaved<LearningTask>[],
): void {
  inTransaction(db, () => {
    forgetWeekPlan(db, userId);
    db.prepare(
      'INSERT INTO week_plans (user_id, made_at, time_zone, habits, recap) VALUES (?, ?, ?, ?, ?)',
    ).run(userId, madeAtMs, timeZone, JSON.stringify(habits), JSON.stringify(recap));
    for (const task of learning) saveAssignment(db, userId, task);
  });
}

export function markShown(db: Database, userId: string, tasks: number): void {
  db.prepare('UPDATE week_plans SET shown = :tasks WHERE user_id = :userId AND shown <> :tasks').run({
    userId,
    tasks,
  });
}
