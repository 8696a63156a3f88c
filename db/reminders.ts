import type { Reminders } from '../src/coach/training/week/reminders.js';
import type { Database } from './open.js';

interface Row {
  user_id: string;
  wants_plan: number;
  wants_drills: number;
  wants_today: number;
  hour: number;
  time_zone: string;
  was_refused: number;
  plan_sent_at: number;
  drills_sent_at: number;
  today_asked_at: number;
}

function toReminders(row: Row): Reminders {
  return {
    wantsPlan: row.wants_plan === 1,
    wantsDrills: row.wants_drills === 1,
    wantsToday: row.wants_today === 1,
    hour: row.hour,
    timeZone: row.time_zone,
    wasRefused: row.was_refused === 1,
    planSentAtMs: row.plan_sent_at,
    drillsSentAtMs: row.drills_sent_at,
    todayAskedAtMs: row.today_asked_at,
  };
}

export function remindersOf(db: Database, userId: string): Reminders | undefined {
  const row = db.prepare<[string], Row>('SELECT * FROM reminders WHERE user_id = ?').get(userId);
  return row && toReminders(row);
}

/** By user, for all who want a message. */
export function wantedReminders(db: Database): Map<string, Reminders> {
  const rows = db
    .prepare<[], Row>('SELECT * FROM reminders WHERE wants_plan OR wants_drills OR wants_today')
    .all();
  return new Map(rows.map((row) => [row.user_id, toReminders(row)]));
}

export function saveReminders(db: Database, userId: string, reminders: Reminders): void {
  const { wantsPlan, wantsDrills, wantsToday, hour, timeZone, wasRefused, planSentAtMs, drillsSentAtMs } =
    reminders;
  db.prepare(
    `INSERT OR REPLACE INTO reminders (user_id, wants_plan, wants_drills, wants_today, hour, time_zone, was_refused, plan_sent_at, drills_sent_at, today_asked_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  ).run(
    userId,
    Number(wantsPlan),
    Number(wantsDrills),
    Number(wantsToday),
    hour,
    timeZone,
    Number(wasRefused),
    planSentAtMs,
    drillsSentAtMs,
    reminders.todayAskedAtMs,
  );
}
