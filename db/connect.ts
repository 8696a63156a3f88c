import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Failure, problemOf } from '../src/base/problem.js';

/** The binding is loaded by the first connection, and nothing else can fail in one to memory. */
export function requireSqlite(): void {
  try {
    new Sqlite(':memory:').close();
  } catch (error) {
    throw new Failure({ kind: 'missingBinding', name: 'better-sqlite3' }, { cause: error });
  }
}

/** Opens a file, and its folder if need be, and has `prepare` set it up. A failure names the file and the cause. */
export function connect(
  path: string,
  options: Sqlite.Options,
  prepare: (db: Sqlite.Database) => void,
): Sqlite.Database {
  requireSqlite();
  let db: Sqlite.Database | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    db = new Sqlite(path, options);
    prepare(db);
    return db;
  } catch (error) {
    const problem = problemOf(error) ?? (db ? undefined : { kind: 'badDatabase', cause: 'forbidden' });
    db?.close();
    if (!problem) throw error;
    throw new Failure(problem.kind === 'badDatabase' ? { ...problem, path } : problem, { cause: error });
  }
}
