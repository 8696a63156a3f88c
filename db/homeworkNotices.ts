import type { Notice } from '../src/coach/club/class/notice.js';
import type { Database } from './open.js';

/** Returns false if there is one like it already. */
export function addNotice(db: Database, notice: Notice, dueAtMs: number): boolean {
  const { homeworkId, isReminder, userId = '', channelId } = notice;
  const insert = db.prepare(
    'INSERT OR IGNORE INTO homework_notices (homework_id, is_reminder, user_id, channel_id, due_at) VALUES (?, ?, ?, ?, ?)',
  );
  return insert.run(homeworkId, Number(isReminder), userId, channelId, dueAtMs).changes > 0;
}

/** One that is due, with its homework's server. It is marked as sent, since a missing message is better than two. */
export function takeNotice(db: Database, nowMs: number): (Notice & { readonly guildId: string }) | undefined {
  const row = db
    .prepare<[number], [number, number, number, string, string | null, string]>(
      `SELECT notices.rowid, homework_id, is_reminder, notices.user_id, channel_id, guild_id
       FROM homework_notices AS notices JOIN assignments ON assignments.id = homework_id
       WHERE NOT is_sent AND due_at <= ? ORDER BY notices.user_id <> '', notices.rowid`,
    )
    .raw()
    .get(nowMs);
  if (!row) return undefined;
  const [rowid, homeworkId, isReminder, userId, channelId, guildId] = row;
  db.prepare('UPDATE homework_notices SET is_sent = 1 WHERE rowid = ?').run(rowid);
  return {
    homeworkId,
    guildId,
    isReminder: isReminder === 1,
    userId: userId || undefined,
    channelId: channelId ?? undefined,
  };
}
