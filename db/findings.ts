import type { FindingList } from '../src/coach/findings/findings.js';
import { unlessDiskIsFull } from './fullDisk.js';
import type { Database } from './open.js';

/** The subject of a member's own list, which is kept for as long as they are linked. */
export const OWN_FINDINGS = '';

const KEPT_SHOWN_LISTS = 5;

/** With `basis`, only if it was made from that. */
export function storedFindings(
  db: Database,
  userId: string,
  subject: string,
  basis?: string,
): FindingList | undefined {
  const record = db
    .prepare<unknown[], string>(
      'SELECT record FROM findings WHERE user_id = ? AND subject = ? AND basis = coalesce(?, basis)',
    )
    .pluck()
    .get(userId, subject, basis);
  return record === undefined ? undefined : JSON.parse(record);
}

export function saveFindings(
  db: Database,
  userId: string,
  subject: string,
  basis: string,
  list: FindingList,
): void {
  unlessDiskIsFull(() => {
    db.prepare(
      'INSERT OR REPLACE INTO findings (user_id, subject, basis, saved_at, record) VALUES (?, ?, ?, ?, ?)',
    ).run(userId, subject, basis, Date.now(), JSON.stringify(list));
    db.prepare(
      `DELETE FROM findings WHERE rowid IN (
         SELECT rowid FROM findings WHERE user_id = ? AND subject <> ? ORDER BY saved_at DESC LIMIT -1 OFFSET ${KEPT_SHOWN_LISTS})`,
    ).run(userId, OWN_FINDINGS);
  });
}

export function forgetFindings(db: Database, userId: string): void {
  db.prepare('DELETE FROM findings WHERE user_id = ?').run(userId);
}

export function forgetShownFindingsBefore(db: Database, beforeMs: number): void {
  db.prepare('DELETE FROM findings WHERE subject <> ? AND saved_at < ?').run(OWN_FINDINGS, beforeMs);
}
