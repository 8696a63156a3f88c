import type { Account } from './accounts.js';
import { type Link, type LinkRow, toLink } from './links.js';
import type { Database } from './open.js';

export function joinLeaderboard(db: Database, guildId: string, userId: string, nowMs: number): void {
  db.prepare(
    'INSERT INTO board_members (guild_id, user_id, seen_at, shares_practice) VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET seen_at = excluded.seen_at, shares_practice = 1',
  ).run(guildId, userId, nowMs);
}

/** Returns whether they were on it. */
export function leaveLeaderboard(db: Database, guildId: string, userId: string): boolean {
  db.prepare('DELETE FROM puzzle_answers WHERE guild_id = ? AND user_id = ?').run(guildId, userId);
  return (
    db.prepare('DELETE FROM board_members WHERE guild_id = ? AND user_id = ?').run(guildId, userId).changes >
    0
  );
}

export function isOnLeaderboard(db: Database, guildId: string, userId: string): boolean {
  return (
    db.prepare('SELECT 1 FROM board_members WHERE guild_id = ? AND user_id = ?').get(guildId, userId) !==
    undefined
  );
}

export function practiceSharers(db: Database, guildId: string): string[] {
  return db
    .prepare<[string], string>('SELECT user_id FROM board_members WHERE guild_id = ? AND shares_practice')
    .pluck()
    .all(guildId);
}

/** Whether a position of the week from their games may have their name. */
export function isNamed(db: Database, guildId: string, userId: string): boolean {
  return (
    db
      .prepare('SELECT 1 FROM board_members WHERE guild_id = ? AND user_id = ? AND is_named')
      .get(guildId, userId) !== undefined
  );
}

export function saveNaming(db: Database, guildId: string, userId: string, agrees: boolean): void {
  db.prepare('UPDATE board_members SET is_named = ? WHERE guild_id = ? AND user_id = ?').run(
    Number(agrees),
    guildId,
    userId,
  );
}

/** The members' accounts, but for those barred by their site, removed by an admin or proven to be another's. */
export function leaderboardLinks(db: Database, guildId: string): Link[] {
  return db
    .prepare<[{ guildId: string }], LinkRow>(
      `SELECT own.* FROM board_members JOIN links AS own USING (user_id)
       WHERE guild_id = :guildId AND NOT is_barred
         AND (is_proven OR NOT EXISTS (
           SELECT 1 FROM links WHERE is_proven AND site = own.site AND account_id = own.account_id))
         AND user_id NOT IN (
           SELECT user_id FROM board_removals WHERE guild_id = :guildId AND user_id IS NOT NULL
           UNION SELECT links.user_id FROM board_removals JOIN links USING (site, account_id) WHERE guild_id = :guildId)
       ORDER BY is_proven DESC, site DESC, account_id, user_id`,
    )
    .all({ guildId })
    .map(toLink);
}

export function removeFromLeaderboard(db: Database, guildId: string, { site, id, userId }: Link): void {
  db.prepare(
    'INSERT OR IGNORE INTO board_removals (guild_id, site, account_id, user_id) VALUES (?, ?, ?, ?)',
  ).run(guildId, site, id, userId);
}

/** The removed accounts of that name. */
export function removalsOf(
  db: Database,
  guildId: string,
  id: string,
): (Account & { userId: string | null })[] {
  return db
    .prepare<[string, string], Account & { userId: string | null }>(
      'SELECT site, account_id AS id, user_id AS userId FROM board_removals WHERE guild_id = ? AND account_id = ?',
    )
    .all(guildId, id);
}

export function restoreToLeaderboard(db: Database, guildId: string, { site, id }: Account): void {
  db.prepare('DELETE FROM board_removals WHERE guild_id = ? AND site = ? AND account_id = ?').run(
    guildId,
    site,
    id,
  );
}
