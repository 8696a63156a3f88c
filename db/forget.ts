import { sum } from '../src/stats/describe.js';
import type { Account } from './accounts.js';
import { linksOf } from './links.js';
import { type Database, inTransaction } from './open.js';
import { emptyLog } from './writeAheadLog.js';

/** How long games are kept that are nobody's who has linked. */
export const EXPIRY_DAYS = 7;

const IS_UNLINKED =
  'NOT EXISTS (SELECT 1 FROM links WHERE links.site = accounts.site AND account_id = accounts.id)';

/**
 * Returns false, and keeps it, if somebody has linked it. A game against another stored account is
 * that account's too, and stays.
 */
export function forgetAccount(db: Database, { site, id }: Account): boolean {
  return inTransaction(db, () => {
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
      db.prepare(
        `DELETE FROM games WHERE site = :site AND ${own} = :id
         AND NOT EXISTS (SELECT 1 FROM accounts WHERE accounts.site = :site AND accounts.id = ${other})`,
      ).run(account);
    }
    return true;
  });
}

/** Read from the schema, so that no table can be left out. A row that needs the id goes, and any other loses it. */
function forgetId(db: Database, column: 'user_id' | 'guild_id', id: string): number {
  const tables = db
    .prepare<[string], { name: string; isRequired: number }>(
      `SELECT tables.name, "notnull" OR pk AS isRequired
       FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
       WHERE tables.type = 'table' AND columns.name = ?`,
    )
    .all(column);
  return sum(
    tables.map(({ name, isRequired }) => {
      const action = isRequired ? `DELETE FROM ${name}` : `UPDATE ${name} SET ${column} = NULL`;
      return db.prepare(`${action} WHERE ${column} = ?`).run(id).changes;
    }),
  );
}

/** Those that grow with a book, and how many of their rows are deleted in about ten milliseconds. */
const LARGE_TABLES = { drills: 1000, cards: 1000, book_positions: 2000, book_changes: 1 };

/** The bulk of a member's books, a part at each step. `forgetUser` then has little left to delete. */
export function* forgetBooksInSteps(db: Database, userId: string): Generator<void> {
  for (const [table, rows] of Object.entries(LARGE_TABLES)) {
    const part = db.prepare(`DELETE FROM ${table} WHERE user_id = ? LIMIT ${rows}`);
    const isLarge = db.prepare(`SELECT 1 FROM ${table} WHERE user_id = ? LIMIT 1 OFFSET ${rows}`);
    while (isLarge.get(userId)) yield void part.run(userId);
  }
}

/** Returns whether anything was held about them, and the accounts that went with them. */
export function forgetUser(db: Database, userId: string): { wasKnown: boolean; accounts: Account[] } {
  const forgotten = inTransaction(db, () => {
    const links = linksOf(db, userId);
    const wasKnown = forgetId(db, 'user_id', userId) > 0;
    return { wasKnown, accounts: links.filter((link) => forgetAccount(db, link)) };
  });
  if (forgotten.wasKnown) emptyLog(db);
  return forgotten;
}

export function forgetGuild(db: Database, guildId: string): void {
  inTransaction(db, () => {
    db.prepare('DELETE FROM guilds WHERE id = ?').run(guildId);
    forgetId(db, 'guild_id', guildId);
  });
  emptyLog(db);
}

export function knownGuildIds(db: Database): string[] {
  return db
    .prepare<[], string>(
      `SELECT id FROM guilds UNION SELECT guild_id FROM board_members UNION SELECT guild_id FROM board_removals
       UNION SELECT guild_id FROM students UNION SELECT guild_id FROM assignments WHERE kind = 'homework'
       UNION SELECT guild_id FROM class_lessons`,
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
