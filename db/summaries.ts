import type { Summary } from '../src/coach/club/summary/summary.js';
import type { Database } from './open.js';

/** It changes with each of a member's accounts, syncs and analyses. */
const BASES = `
  SELECT user_id, group_concat(links.site || '/' || account_id) || ' ' || sum(coalesce(synced_at, 0) + coalesce(analysed_sync, 0)) AS basis,
    min(synced_at IS analysed_sync) AS is_analysed
  FROM links JOIN accounts ON accounts.site = links.site AND accounts.id = account_id
  WHERE synced_at NOT NULL`;

/** Nothing until their games have been fetched. */
export function basisOf(db: Database, userId: string): string | undefined {
  return db.prepare<[string], { basis: string }>(`${BASES} AND user_id = ? GROUP BY user_id`).get(userId)
    ?.basis;
}

export function storedSummary(db: Database, userId: string): Summary | undefined {
  const record = db
    .prepare<[string], string>('SELECT record FROM summaries WHERE user_id = ?')
    .pluck()
    .get(userId);
  return record === undefined ? undefined : JSON.parse(record);
}

export function hasSummaryOn(db: Database, userId: string, basis: string): boolean {
  return (
    db.prepare('SELECT 1 FROM summaries WHERE user_id = ? AND basis = ?').get(userId, basis) !== undefined
  );
}

export function saveSummary(db: Database, userId: string, basis: string, summary: Summary): void {
  db.prepare('INSERT OR REPLACE INTO summaries (user_id, basis, record) VALUES (?, ?, ?)').run(
    userId,
    basis,
    JSON.stringify(summary),
  );
}

export function forgetSummary(db: Database, userId: string): void {
  db.prepare('DELETE FROM summaries WHERE user_id = ?').run(userId);
}

/** Of those on a leaderboard or in a class. With `isAnalysedOnly`, not those whom the engine has yet to go through. */
export function usersWithStaleSummary(db: Database, isAnalysedOnly: boolean): string[] {
  return db
    .prepare<[number], string>(
      `SELECT user_id FROM (${BASES} GROUP BY user_id) AS present LEFT JOIN summaries USING (user_id)
       WHERE summaries.basis IS NOT present.basis AND is_analysed >= ?
         AND user_id IN (SELECT user_id FROM board_members UNION SELECT user_id FROM students)
       ORDER BY summaries.basis NOT NULL`,
    )
    .pluck()
    .all(Number(isAnalysedOnly));
}

/** It serves until it has been made again. */
export function outdateSummary(db: Database, userId: string): void {
  db.prepare("UPDATE summaries SET basis = '' WHERE user_id = ?").run(userId);
}
