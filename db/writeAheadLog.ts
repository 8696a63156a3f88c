import { problemOf } from '../src/base/problem.js';
import type { Database } from './open.js';

const RETRY_MS = 500;

/** Gives up at once if another program is reading: waiting would hold the event loop. */
function tryToEmpty(db: Database): boolean {
  const timeoutMs = db.pragma('busy_timeout', { simple: true });
  db.pragma('busy_timeout = 0');
  try {
    return db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
  } catch (error) {
    if (problemOf(error)) return false;
    throw error;
  } finally {
    db.pragma(`busy_timeout = ${timeoutMs}`);
  }
}

/** Deleted rows stay readable until the log is written back and emptied. During a backup, that has to wait. */
export function emptyLog(db: Database): void {
  if (db.open && !tryToEmpty(db)) setTimeout(() => emptyLog(db), RETRY_MS).unref();
}
