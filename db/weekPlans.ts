import type { WeekPlan } from '../src/coach/week/plan.js';
import type { Database } from './open.js';

export function weekPlanOf(db: Database, userId: string): WeekPlan | undefined {
  const row = db
    .prepare<[string], { madeAtMs: number; timeZone: string; tasks: string; recap: string }>(
      'SELECT made_at AS madeAtMs, time_zone AS timeZone, tasks, recap FROM week_plans WHERE user_id = ?',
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

export function forgetWeekPlan(db: Database, userId: string): void {
  db.prepare('DELETE FROM week_plans WHERE user_id = ?').run(userId);
}
