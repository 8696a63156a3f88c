import { DAY_MS, HOUR_MS } from '../src/base/time.js';
import { LONGEST_WAIT_MS } from '../src/coach/training/spacing.js';
import { sum } from '../src/stats/describe.js';
import { NEVER_AGAIN_MS } from './archives.js';
import { CODE_LIFE_MS } from './links.js';
import type { Database } from './open.js';

/** A clock that is being corrected by this little does no harm. */
const TOLERANCE_MS = HOUR_MS;

interface StoredTime {
  readonly table: string;
  readonly column: string;
  /** What stands in for a time that cannot be: `never` has the work done again. */
  readonly reset: 'never' | 'now';
  /** How far ahead it may rightly lie. */
  readonly leadMs?: number;
}

/** Every time that comes from this machine's clock. */
export const STORED_TIMES: readonly StoredTime[] = [
  { table: 'accounts', column: 'synced_at', reset: 'never' },
  { table: 'accounts', column: 'asked_at', reset: 'now' },
  { table: 'archives', column: 'fetched_at', reset: 'never' },
  { table: 'assignments', column: 'set_at', reset: 'now' },
  { table: 'board_members', column: 'seen_at', reset: 'never' },
  { table: 'book_changes', column: 'made_at', reset: 'now' },
  { table: 'class_lessons', column: 'made_at', reset: 'now' },
  { table: 'courses', column: 'seen_at', reset: 'now' },
  { table: 'drills', column: 'due_at', reset: 'now', leadMs: LONGEST_WAIT_MS },
  { table: 'drills', column: 'first_answered_at', reset: 'now' },
  { table: 'drills', column: 'found_at', reset: 'now' },
  { table: 'drills', column: 'resumes_at', reset: 'now', leadMs: DAY_MS },
  { table: 'drills', column: 'reviewed_at', reset: 'now' },
  { table: 'exercise_answers', column: 'answered_at', reset: 'now' },
  { table: 'findings', column: 'saved_at', reset: 'now' },
  { table: 'guilds', column: 'sending_at', reset: 'now' },
  { table: 'guilds', column: 'trouble_at', reset: 'never' },
  { table: 'homework_notices', column: 'due_at', reset: 'now' },
  { table: 'links', column: 'checked_at', reset: 'never' },
  { table: 'links', column: 'code_expires_at', reset: 'now', leadMs: CODE_LIFE_MS },
  { table: 'practice', column: 'practised_at', reset: 'now' },
  { table: 'reminders', column: 'drills_sent_at', reset: 'now' },
  { table: 'reminders', column: 'plan_sent_at', reset: 'now' },
  { table: 'reminders', column: 'today_asked_at', reset: 'now' },
  { table: 'rooms', column: 'due_at', reset: 'now' },
  { table: 'students', column: 'joined_at', reset: 'now' },
  { table: 'students', column: 'seen_at', reset: 'never' },
  { table: 'studies', column: 'checked_at', reset: 'never' },
  { table: 'uploads', column: 'saved_at', reset: 'now' },
  { table: 'week_plans', column: 'made_at', reset: 'now' },
];

/** Takes back what was stored while the clock ran ahead, and returns how many values that was. */
export function resetFutureTimes(db: Database, nowMs: number, latestWeek: number): number {
  const times = STORED_TIMES.map(
    ({ table, column, reset, leadMs = 0 }) =>
      db
        .prepare(`UPDATE ${table} SET ${column} = ? WHERE ${column} > ? AND ${column} < ?`)
        .run(reset === 'now' ? nowMs : 0, nowMs + leadMs + TOLERANCE_MS, NEVER_AGAIN_MS).changes,
  );
  const weeks = db
    .prepare(
      `UPDATE guilds SET posted_week = iif(previous_week > :latestWeek, 0, previous_week), sending_week = NULL
       WHERE posted_week > :latestWeek`,
    )
    .run({ latestWeek }).changes;
  return sum(times) + weeks;
}
