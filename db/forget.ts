import type { Account } from './accounts.js';
import { linksOf } from './links.js';
import type { Database } from './open.js';

/** How long games are kept that are nobody's who has linked. */
export const EXPIRY_DAYS = 7;

const IS_UNLINKED =
  'NOT EXISTS (SELECT 1 FROM links WHERE links.site = accounts.site AND account_id = accounts.id)';

/**
 * Returns false, and keeps it, if somebody has linked it. A game against another stored account is
 * that account's too, and stays.
 */
export function forgetAccount(db: Database, { site, id }: Account): boolean {
  return db.transaction(() => {
    const account = { site, id };
    if (
      db.prepare(`DELETE FROM accounts WHERE site = :site AND id = :id AND ${IS_UNLINKED}`).run(account)
        .changes === 0
    )
      return false;
    if (site === 'chesscom') db.prepare('DELETE FROM archives WHERE account_id = ?').run(id);
    for (const [own, other] of [
      ['white_id', 'black_id'],
      ['black_id', 'white_id'],
    ]) {
      const games = `FROM games WHERE site = :site AND ${own} = :id
        AND NOT EXISTS (SELECT 1 FROM accounts WHERE accounts.site = :site AND accounts.id = ${other})`;
      db.prepare(`DELETE FROM evaluations WHERE site = :site AND game_id IN (SELECT games.id ${games})`).run(
        account,
      );
      db.prepare(`DELETE ${games}`).run(account);
    }
    return true;
  })();
}

/** Deleted rows are overwritten in the database, but would linger in its log. */
function emptyLog(db: Database): void {
  db.pragma('wal_checkpoint(TRUNCATE)');
}

/** Returns whether anything was held about them. */
export function forgetUser(db: Database, userId: string): boolean {
  const rows = db.transaction(() => {
    const accounts = linksOf(db, userId);
    const deleted = ['links', 'board_members', 'goals', 'drills', 'uploads'].map(
      (table) => db.prepare(`DELETE FROM ${table} WHERE user_id = ?`).run(userId).changes,
    );
    db.prepare('UPDATE board_removals SET user_id = NULL WHERE user_id = ?').run(userId);
    for (const account of accounts) forgetAccount(db, account);
    return deleted;
  })();
  emptyLog(db);
  return rows.some((count) => count > 0);
}

export function forgetGuild(db: Database, guildId: string): void {
  db.transaction(() => {
    db.prepare('DELETE FROM guilds WHERE id = ?').run(guildId);
    for (const table of ['board_members', 'board_removals'])
      db.prepare(`DELETE FROM ${table} WHERE guild_id = ?`).run(guildId);
  })();
  emptyLog(db);
}

export function knownGuildIds(db: Database): string[] {
  return db
    .prepare<[], string>(
      'SELECT id FROM guilds UNION SELECT guild_id FROM board_members UNION SELECT guild_id FROM board_removals',
    )
    .pluck()
    .all();
}

/** One that nobody has linked, or asked for since `sinceMs`. */
export function expiredAccount(db: Database, sinceMs: number): Account | undefined {
  return db
    .prepare<[number], Account>(`SELECT site, id FROM accounts WHERE asked_at < ? AND ${IS_UNLINKED}`)
    .get(sinceMs);
}

/** A review of a game by its link stores evals, but not the game. */
export function forgetStrayEvals(db: Database): void {
  db.prepare(
    `DELETE FROM evaluations WHERE NOT EXISTS (
       SELECT 1 FROM games WHERE games.site = evaluations.site AND games.id = game_id)`,
  ).run();
}
