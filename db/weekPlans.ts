import type { WeekPlan } from '../src/coach/training/week/plan.js';
import { replaceCards } from './cards.js';
import type { Database } from './open.js';

export function weekPlanOf(db: Database, userId: string): WeekPlan | undefined {
  const row = db
    .prepare<[string], { madeAtMs: number; timeZone: string; tasks: string; recap: string; shown: number }>(
      'SELECT made_at AS madeAtMs, time_zone AS timeZone, tasks, recap, shown FROM week_plans WHERE user_id = ?',
    )
    .get(userId);
  return row && { ...row, tasks: JSON.parse(row.tasks), recap: JSON.parse(row.recap) };
}

export function saveWeekPlan(
  db: Database,
  userId: string,
  { madeAtMs, timeZone, tasks, recap }: WeekPlan,
): void {
  db.prepare(
    'INSERT OR REPLACE INTO week_plans (user_id, made_at, time_zone, tasks, recap) VALUES (?, ?, ?, ?, ?)',
  ).run(userId, madeAtMs, timeZone, JSON.stringify(tasks), JSON.stringify(recap));
}

export function markShown(db: Database, userId: string, tasks: number): void {
  db.prepare('UPDATE week_plans SET shown = :tasks WHERE user_id = :userId AND shown < :tasks').run({
    userId,
    tasks,
  });
}

/** With its cards. */
export function forgetWeekPlan(db: Database, userId: string, nowMs: number): void {
  replaceCards(db, userId, { week: [] }, nowMs);
  db.prepare('DELETE FROM week_plans WHERE user_id = ?').run(userId);
}
