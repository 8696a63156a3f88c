import type { Site } from '../src/games/game.js';
import type { Account } from './accounts.js';
import type { Database } from './open.js';

/** A Discord user's account on a chess site. */
export interface Link extends Account {
  readonly userId: string;
  readonly name: string;
}

const COLUMNS = 'user_id AS userId, site, account_id AS id, account_name AS name';

export function saveLink(db: Database, { userId, site, id, name }: Link): void {
  db.prepare(
    'INSERT OR REPLACE INTO links (user_id, site, account_id, account_name) VALUES (?, ?, ?, ?)',
  ).run(userId, site, id, name);
}

export function linkOf(db: Database, userId: string, site: Site): Link | undefined {
  return db
    .prepare<[string, Site], Link>(`SELECT ${COLUMNS} FROM links WHERE user_id = ? AND site = ?`)
    .get(userId, site);
}

/** Forgets the user's accounts and their place on every board. Returns whether they had any. */
export function forgetUser(db: Database, userId: string): boolean {
  return db.transaction(() => {
    db.prepare('DELETE FROM board_members WHERE user_id = ?').run(userId);
    return db.prepare('DELETE FROM links WHERE user_id = ?').run(userId).changes > 0;
  })();
}

export function joinBoard(db: Database, guildId: string, userId: string): void {
  db.prepare('INSERT OR IGNORE INTO board_members (guild_id, user_id) VALUES (?, ?)').run(guildId, userId);
}

export function boardLinks(db: Database, guildId: string): Link[] {
  return db
    .prepare<[string], Link>(
      `SELECT ${COLUMNS} FROM board_members JOIN links USING (user_id) WHERE guild_id = ? ORDER BY id`,
    )
    .all(guildId);
}
