import { dayIn } from '../src/base/calendar.js';
import { type Assignment, assignmentsOfKind, type Unsaved } from '../src/coach/training/assignment.js';
import type { Homework } from '../src/coach/training/homework.js';
import { rankBy } from '../src/stats/group.js';
import { cardsBesideBook, replaceCards } from './cards.js';
import { guildOf } from './guilds.js';
import { type Database, inTransaction } from './open.js';

interface Row {
  id: number;
  kind: Assignment['kind'];
  guild_id: string;
  user_id: string;
  set_at: number;
  record: string;
}

function assignmentsWhere(db: Database, condition: string, ...values: readonly string[]): Assignment[] {
  return db
    .prepare<unknown[], Row>(`SELECT * FROM assignments WHERE ${condition} ORDER BY id`)
    .all(...values)
    .map(({ id, kind, guild_id, user_id, set_at, record }) => ({
      ...JSON.parse(record),
      ...(kind === 'homework' && { guildId: guild_id, userId: user_id || undefined }),
      id,
      kind,
      setAtMs: set_at,
    }));
}

/** With its drafts. The soonest due first. */
export function homeworkIn(db: Database, guildId: string): Homework[] {
  return rankBy(
    assignmentsOfKind(assignmentsWhere(db, 'guild_id = ?', guildId), 'homework'),
    ({ dueDay }) => -dueDay,
  );
}

/** The soonest due first, from all of the member's classes, but for what was due before the day they joined. */
export function homeworkFor(db: Database, userId: string): Homework[] {
  const classes = db.prepare<[string], [string, number, number]>(
    'SELECT guild_id, joined_at, id FROM students WHERE user_id = ?',
  );
  const homework = classes
    .raw()
    .all(userId)
    .flatMap(([guildId, joinedAtMs, studentId]) => {
      const firstDay = dayIn(guildOf(db, guildId).timeZone, joinedAtMs);
      const set = assignmentsWhere(db, "guild_id = ? AND user_id IN ('', ?)", guildId, userId);
      return assignmentsOfKind(set, 'homework').filter(
        ({ dueDay, isDraft, group }) =>
          dueDay >= firstDay && !isDraft && (group?.studentIds.includes(studentId) ?? true),
      );
    });
  return rankBy(homework, ({ dueDay }) => -dueDay);
}

/** Those that the member has taken on themselves, the oldest first. */
export function ownAssignments(db: Database, userId: string): Assignment[] {
  return assignmentsWhere(db, "user_id = ? AND kind <> 'homework'", userId);
}

/** Returns its id. One that has an id is written over. `userId` is absent for a whole class. */
export function saveAssignment(
  db: Database,
  userId: string | undefined,
  assignment: Unsaved & { readonly id?: number },
): number {
  const { id, kind, setAtMs, ...record } = assignment;
  const [guildId, json] = [
    'guildId' in record ? record.guildId : '',
    JSON.stringify({ ...record, userId: undefined }),
  ];
  // A replacement would delete the rows that refer to it.
  const { lastInsertRowid } = db
    .prepare(
      `INSERT INTO assignments (id, kind, guild_id, user_id, set_at, record) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT (id) DO UPDATE SET set_at = excluded.set_at, record = excluded.record`,
    )
    .run(id, kind, guildId, userId ?? '', setAtMs, json);
  return id ?? Number(lastInsertRowid);
}

export function deleteAssignments(db: Database, assignments: readonly Assignment[]): void {
  for (const { id } of assignments) db.prepare('DELETE FROM assignments WHERE id = ?').run(id);
}

export function guildsWithHomework(db: Database): string[] {
  return db
    .prepare<[], string>("SELECT DISTINCT guild_id FROM assignments WHERE kind = 'homework'")
    .pluck()
    .all();
}

export function forgetHomeworkDueBefore(db: Database, guildId: string, day: number): void {
  db.prepare("DELETE FROM assignments WHERE guild_id = ? AND record ->> 'dueDay' < ?").run(guildId, day);
}

/** With their cards. Those of a later one come back with the next drill. */
export function forgetPreparationsBefore(db: Database, beforeMs: number): void {
  const expire = db.prepare<[number], string>(
    "DELETE FROM assignments WHERE kind = 'prep' AND set_at < ? RETURNING user_id",
  );
  inTransaction(db, () => {
    for (const userId of expire.pluck().all(beforeMs))
      replaceCards(
        db,
        userId,
        cardsBesideBook(db, userId).filter(({ source }) => source !== 'prep'),
        beforeMs,
      );
  });
}
