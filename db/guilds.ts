import type { Database } from './open.js';

export interface Posting {
  readonly guildId: string;
  readonly channelId: string;
}

/** A new server's first post is the next one due; a change of channel keeps its schedule. */
export function choosePostChannel(db: Database, { guildId, channelId }: Posting, nowMs: number): void {
  db.prepare(
    `INSERT INTO guilds (id, channel_id, posted_at) VALUES (?, ?, ?)
     ON CONFLICT (id) DO UPDATE SET channel_id = excluded.channel_id`,
  ).run(guildId, channelId, nowMs);
}

export function stopPosting(db: Database, guildId: string): void {
  db.prepare('UPDATE guilds SET channel_id = NULL WHERE id = ?').run(guildId);
}

export function postingsBehind(db: Database, dueMs: number): Posting[] {
  return db
    .prepare<[number], Posting>(
      'SELECT id AS guildId, channel_id AS channelId FROM guilds WHERE channel_id IS NOT NULL AND posted_at < ?',
    )
    .all(dueMs);
}

export function markPosted(db: Database, guildId: string, dueMs: number): void {
  db.prepare('UPDATE guilds SET posted_at = ? WHERE id = ?').run(dueMs, guildId);
}
