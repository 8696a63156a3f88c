import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { packagePath } from '../src/base/package.js';
import { Failure, isFailure } from '../src/base/problem.js';
import { keysAfter } from '../src/chess/fen.js';
import { connect } from './connect.js';

export type Database = Sqlite.Database;

const MIGRATIONS = packagePath('db', 'migrations');

/** The byte of SQLite's header that holds 1 in a backup, and 2 once the file has a write-ahead log. */
const WRITE_VERSION_AT = 18;

/** `user_version` counts the migrations that have run; each runs whole or not at all. */
function migrate(db: Database): void {
  const files = readdirSync(MIGRATIONS)
    .filter((file) => file.endsWith('.sql'))
    .sort();
  // For migrations, since SQL cannot play chess.
  db.function('keys_after', (moves: string) => JSON.stringify(keysAfter(JSON.parse(moves))));
  db.transaction(() => {
    const version = Number(db.pragma('user_version', { simple: true }));
    if (version > files.length) throw new Failure({ kind: 'badDatabase', cause: 'newer' });
    for (const file of files.slice(version)) db.exec(readFileSync(join(MIGRATIONS, file), 'utf8'));
    if (version < files.length) db.pragma(`user_version = ${files.length}`);
  }).immediate();
}

/** SQLite would write another database's log into a restored backup, and so destroy it. */
function refuseStaleLog(path: string): void {
  if (!existsSync(path) || !statSync(`${path}-wal`, { throwIfNoEntry: false })?.size) return;
  const header = Buffer.alloc(WRITE_VERSION_AT + 1);
  const file = openSync(path, 'r');
  readSync(file, header);
  closeSync(file);
  if (header[WRITE_VERSION_AT] === 1) throw new Failure({ kind: 'badDatabase', cause: 'staleLog' });
}

function openWith(path: string, lockingMode: 'NORMAL' | 'EXCLUSIVE'): Database {
  return connect(path, {}, (db) => {
    refuseStaleLog(path);
    db.pragma(`locking_mode = ${lockingMode}`);
    db.pragma('journal_mode = WAL');
    // What `/unlink` deletes must not stay readable in free pages.
    db.pragma('secure_delete = ON');
    migrate(db);
  });
}

export function openDatabase(path: string): Database {
  try {
    return openWith(path, 'NORMAL');
  } catch (error) {
    // Sharing the database takes a file of its own. Alone, it can be read on a full disk.
    if (isFailure(error, 'diskFull')) return openWith(path, 'EXCLUSIVE');
    throw error;
  }
}

/** For another thread, beside the connection that has opened and migrated it. */
export function joinDatabase(path: string): Database {
  return connect(path, { fileMustExist: true }, (db) => db.pragma('secure_delete = ON'));
}

/** Whether it was opened on a full disk, and so cannot be joined. */
export function isExclusive(db: Database): boolean {
  return db.pragma('locking_mode', { simple: true }) === 'exclusive';
}

/** It takes the lock first: one that has read before its first write fails if another thread has written meanwhile. */
export function inTransaction<T>(db: Database, work: () => T): T {
  return db.transaction(work).immediate();
}

/** The same connection, for work that must not touch the database once it has been cancelled. */
export function untilCancelled(db: Database, signal: AbortSignal): Database {
  const prepare = (sql: string): unknown => {
    signal.throwIfAborted();
    return db.prepare(sql);
  };
  return Object.assign(Object.create(db), { prepare });
}

export function requireWhole(db: Database, path: string): void {
  if (db.pragma('quick_check', { simple: true }) !== 'ok')
    throw new Failure({ kind: 'badDatabase', path, cause: 'damaged' });
}

/** The database as it stood at one moment, whatever is being written meanwhile. It is not migrated. */
export async function copyDatabase(from: string, to: string): Promise<void> {
  const source = connect(from, { fileMustExist: true }, (db) => {
    refuseStaleLog(from);
    // Outside a transaction, each write by the bot would start the copy again.
    db.exec('BEGIN; SELECT 1 FROM sqlite_schema');
  });
  await source.backup(to).finally(() => source.close());
  const copy = connect(to, {}, (db) => db.pragma('journal_mode = DELETE'));
  try {
    requireWhole(copy, from);
  } finally {
    copy.close();
  }
}
