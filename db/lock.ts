import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { errorCode, Failure } from '../src/problem.js';

/**
 * Keeps other bots off the folder until the returned function is called. The lock is the system's,
 * so it dies with the process: a crash leaves nothing to clean up.
 */
export function lockDataDir(folder: string): () => void {
  const path = join(folder, 'bot.lock');
  let lock: Sqlite.Database | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    lock = new Sqlite(path, { timeout: 0 });
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return (): void => void lock?.close();
  } catch (error) {
    lock?.close();
    throw new Failure(
      errorCode(error) === 'SQLITE_BUSY'
        ? { kind: 'alreadyRunning', path: folder }
        : { kind: 'badDatabase', path, cause: 'unreadable' },
      { cause: error },
    );
  }
}
