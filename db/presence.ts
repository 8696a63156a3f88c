import type { Database } from './open.js';

/** The lists from which somebody is dropped once they have left the server. */
export type MemberList = 'board_members' | 'students';

/** The longest unseen first. */
export function unseenMembers(db: Database, list: MemberList, guildId: string, sinceMs: number): string[] {
  return db
    .prepare<[string, number], string>(
      `SELECT user_id FROM ${list} WHERE guild_id = ? AND seen_at < ? ORDER BY seen_at`,
    )
    .pluck()
    .all(guildId, sinceMs);
}

export function markSeen(
  db: Database,
  list: MemberList,
  guildId: string,
  userId: string,
  nowMs: number,
): void {
  db.prepare(`UPDATE ${list} SET seen_at = ? WHERE guild_id = ? AND user_id = ?`).run(nowMs, guildId, userId);
}
