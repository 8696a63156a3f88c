import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { copyDatabase, databasePath } from '../../db/open.js';
import { ModelStore } from '../model/refresh/store.js';
import { errorCode, Failure } from '../problem.js';

/** Makes `folder` a whole data folder, or leaves it as it was. */
export function backUp(dataDir: string, folder: string): void {
  if (!existsSync(databasePath(dataDir))) throw new Failure({ kind: 'nothingToBackUp', path: dataDir });
  const draft = `${resolve(folder)}.${process.pid}.draft`;
  try {
    if (existsSync(folder) && readdirSync(folder).length > 0)
      throw new Failure({ kind: 'folderInUse', path: folder });
    mkdirSync(draft, { recursive: true, mode: 0o700 });
    copyDatabase(databasePath(dataDir), databasePath(draft));
    new ModelStore(dataDir).copyTo(draft);
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    throw error instanceof Failure
      ? error
      : new Failure(
          { kind: 'unwritableFile', path: folder, code: errorCode(error) ?? 'unknown' },
          { cause: error },
        );
  }
}
