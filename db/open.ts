import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { packagePath } from '../src/package.js';
import { Failure } from '../src/problem.js';

export type Database = Sqlite.Database;

const MIGRATIONS = packagePath('db', 'migrations');

/** `user_version` counts the migrations that have run; each runs whole or not at all. */
function migrate(db: Database, path: string): void {
  const files = readdirSync(MIGRATIONS)
    .filter((file) => file.endsWith('.sql'))
    .sort();
  db.transaction(() => {
    const version = Number(db.pragma('user_version', { simple: true }));
    if (version > files.length) throw new Failure({ kind: 'badDatabase', path, cause: 'newer' });
    for (const file of files.slice(version)) db.exec(readFileSync(join(MIGRATIONS, file), 'utf8'));
    if (version < files.length) db.pragma(`user_version = ${files.length}`);
  }).immediate();
}

export function databasePath(dataDir: string): string {
  return join(dataDir, 'tabiya.sqlite');
}

export function openDatabase(path: string): Database {
  let db: Database | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    db = new Sqlite(path);
    db.pragma('journal_mode = WAL');
    // What `/unlink` deletes must not stay readable in free pages.
    db.pragma('secure_delete = ON');
    migrate(db, path);
    return db;
  } catch (error) {
    db?.close();
    throw error instanceof Failure
      ? error
      : new Failure({ kind: 'badDatabase', path, cause: 'unreadable' }, { cause: error });
  }
}

/** The database as it stood at one moment, whatever is being written meanwhile. It is not migrated. */
export function copyDatabase(from: string, to: string): void {
  const db = new Sqlite(from, { fileMustExist: true });
  try {
    db.prepare('VACUUM INTO ?').run(to);
  } finally {
    db.close();
  }
}
