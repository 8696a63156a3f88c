import { DAY_MS } from '../src/base/time.js';
import type { OnlineSite } from '../src/games/sites.js';
import type { Account, NamedAccount } from './accounts.js';
import { type Database, inTransaction } from './open.js';

/** Chess.com may show a change to a profile only a day later. */
export const CODE_LIFE_MS: number = 3 * DAY_MS;

/** A Discord user's account on a chess site. */
export interface Link extends NamedAccount {
  readonly userId: string;
  readonly isProven: boolean;
  /** What the owner has yet to put in their profile. */
  readonly proof?: { readonly code: string; readonly expiresAtMs: number };
}

export interface LinkRow {
  user_id: string;
  site: OnlineSite;
  account_id: string;
  account_name: string;
  is_proven: number;
  code: string | null;
  code_expires_at: number | null;
}

export function toLink(row: LinkRow): Link {
  return {
    userId: row.user_id,
    site: row.site,
    id: row.account_id,
    name: row.account_name,
    isProven: row.is_proven === 1,
    proof: row.code === null ? undefined : { code: row.code, expiresAtMs: row.code_expires_at ?? 0 },
  };
}

export function saveLink(db: Database, { userId, site, id, name, isProven, proof }: Link): void {
  inTransaction(db, () => {
    // An account has one owner: whoever proved it last.
    if (isProven)
      db.prepare('UPDATE links SET is_proven = 0 WHERE site = ? AND account_id = ?').run(site, id);
    db.prepare(
      `INSERT OR REPLACE INTO links (user_id, site, account_id, account_name, is_proven, code, code_expires_at)
       VALUES (?, ?, ?, ?, ?, ?, ?)`,
    ).run(userId, site, id, name, Number(isProven), proof?.code, proof?.expiresAtMs);
  });
}

/** Lichess first. */
export function linksOf(db: Database, userId: string): Link[] {
  return db
    .prepare<[string], LinkRow>('SELECT * FROM links WHERE user_id = ? ORDER BY site DESC')
    .all(userId)
    .map(toLink);
}

export function linkOn(db: Database, userId: string, site: OnlineSite): Link | undefined {
  return linksOf(db, userId).find((link) => link.site === site);
}

export function isLinked(db: Database, { site, id }: Account): boolean {
  return db.prepare('SELECT 1 FROM links WHERE site = ? AND account_id = ?').get(site, id) !== undefined;
}

export function usersLinkedTo(db: Database, { site, id }: Account): string[] {
  return db
    .prepare<[string, string], string>('SELECT user_id FROM links WHERE site = ? AND account_id = ?')
    .pluck()
    .all(site, id);
}

export function isBarred(db: Database, { site, id }: Account): boolean {
  return (
    db.prepare('SELECT 1 FROM links WHERE site = ? AND account_id = ? AND is_barred').get(site, id) !==
    undefined
  );
}

/** Leaderboard members' and students' accounts not synced since `sinceMs`. One that keeps failing goes to the back. */
export function staleAccounts(db: Database, site: OnlineSite, sinceMs: number): NamedAccount[] {
  return db
    .prepare<[string, number], NamedAccount>(
      `SELECT links.site, account_id AS id, account_name AS name FROM links
       LEFT JOIN accounts ON accounts.site = links.site AND accounts.id = account_id
       WHERE links.site = ? AND NOT is_barred AND coalesce(synced_at, 0) < ?
         AND user_id IN (SELECT user_id FROM board_members UNION SELECT user_id FROM students)
       GROUP BY account_id ORDER BY coalesce(asked_at, 0)`,
    )
    .all(site, sinceMs);
}

/**
 * The accounts on a leaderboard whose standing has not been checked since `sinceMs`. Without `guildId`, those on any,
 * and students' barred ones, which no sync would look at again.
 */
export function uncheckedIds(db: Database, site: OnlineSite, sinceMs: number, guildId?: string): string[] {
  const whose =
    guildId === undefined
      ? 'user_id IN (SELECT user_id FROM board_members) OR (is_barred AND user_id IN (SELECT user_id FROM students))'
      : 'user_id IN (SELECT user_id FROM board_members WHERE guild_id = :guildId)';
  return db
    .prepare<unknown[], string>(
      `SELECT DISTINCT account_id FROM links WHERE (${whose}) AND site = :site AND checked_at < :sinceMs`,
    )
    .pluck()
    .all({ site, sinceMs, ...(guildId !== undefined && { guildId }) });
}

export function saveStanding(db: Database, { site, id }: Account, isBarred: boolean, nowMs: number): void {
  db.prepare('UPDATE links SET is_barred = ?, checked_at = ? WHERE site = ? AND account_id = ?').run(
    Number(isBarred),
    nowMs,
    site,
    id,
  );
}

export function linksAwaitingProof(db: Database, site: OnlineSite, nowMs: number): Link[] {
  return db
    .prepare<[string, number], LinkRow>('SELECT * FROM links WHERE site = ? AND code_expires_at > ?')
    .all(site, nowMs)
    .map(toLink);
}

export function renameLinks(db: Database, { site, id }: Account, to: NamedAccount): void {
  db.prepare('UPDATE links SET account_id = ?, account_name = ? WHERE site = ? AND account_id = ?').run(
    to.id,
    to.name,
    site,
    id,
  );
}

export function countLinks(db: Database): number {
  return db.prepare<[], number>('SELECT count(*) FROM links').pluck().get() ?? 0;
}
