import { join } from 'node:path';
import { Failure } from '../src/base/problem.js';
import { connect } from './connect.js';

/**
 * Keeps other bots off the folder until the returned function is called. The lock is the system's,
 * so it dies with the process: a crash leaves nothing to clean up.
 */
export function lockDataDir(folder: string): () => void {
  const path = join(folder, 'bot.lock');
  try {
    const lock = connect(path, { timeout: 0 }, (db) =>
      db.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE'),
    );
    return (): void => void lock.close();
  } catch (error) {
    const cause = error instanceof Failure && error.problem.kind === 'badDatabase' && error.problem.cause;
    if (cause === 'locked') throw new Failure({ kind: 'alreadyRunning', path: folder }, { cause: error });
    if (cause === 'damaged') throw new Failure({ kind: 'damagedLock', path }, { cause: error });
    throw error;
  }
}
