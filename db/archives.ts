import type { Database } from './open.js';

/** One of an account's months on Chess.com. */
export interface Archive {
  /** As `2026/01`; empty for the list of months. */
  readonly month: string;
  readonly etag: string | null;
  readonly games: number;
  readonly fetchedAtMs: number | null;
}

/** In place of a time, for what Chess.com has said is gone for good. */
export const NEVER_AGAIN_MS: number = Number.MAX_SAFE_INTEGER;

/** Newest first, and so the list last. */
export function archivesOf(db: Database, accountId: string): Archive[] {
  return db
    .prepare<[string], Archive>(
      'SELECT month, etag, games, fetched_at AS fetchedAtMs FROM archives WHERE account_id = ? ORDER BY month DESC',
    )
    .all(accountId);
}

export function saveArchive(
  db: Database,
  accountId: string,
  { month, etag, games, fetchedAtMs }: Archive,
): void {
  db.prepare(
    'INSERT OR REPLACE INTO archives (account_id, month, etag, games, fetched_at) VALUES (?, ?, ?, ?, ?)',
  ).run(accountId, month, etag, games, fetchedAtMs);
}

export function addMonths(db: Database, accountId: string, months: readonly string[]): void {
  db.prepare('INSERT OR IGNORE INTO archives (account_id, month) SELECT ?, value FROM json_each(?)').run(
    accountId,
    JSON.stringify(months),
  );
}
