import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { copyDatabase } from '../../../db/open.js';
import { databasePath } from '../../../db/path.js';
import { errorCode, Failure, isFailure, problemOf } from '../../base/problem.js';
import { ModelStore } from '../../model/refresh/store.js';

/** The next backup to the same folder clears one that a crash has left. */
function draftOf(folder: string): string {
  return `${resolve(folder)}.tabiya-draft`;
}

export function discardDraft(folder: string): void {
  rmSync(draftOf(folder), { recursive: true, force: true });
}

/** Models can be fitted again, so damage to them must not cost the backup of the database. */
function copyModels(dataDir: string, draft: string): boolean {
  try {
    new ModelStore(dataDir).copyTo(draft);
    return true;
  } catch (error) {
    if (isFailure(error, 'badModelState') || errorCode(error) === 'ENOENT') return false;
    throw error;
  }
}

/** Makes `folder` a whole data folder, or leaves it as it was. */
export async function backUp(dataDir: string, folder: string): Promise<{ hasModels: boolean }> {
  if (!existsSync(databasePath(dataDir))) throw new Failure({ kind: 'nothingToBackUp', path: dataDir });
  const draft = draftOf(folder);
  try {
    if (existsSync(folder) && readdirSync(folder).length > 0)
      throw new Failure({ kind: 'folderInUse', path: folder });
    discardDraft(folder);
    mkdirSync(draft, { recursive: true, mode: 0o700 });
    await copyDatabase(databasePath(dataDir), databasePath(draft));
    const hasModels = copyModels(dataDir, draft);
    renameSync(draft, folder);
    return { hasModels };
  } catch (error) {
    if (existsSync(draft)) discardDraft(folder);
    if (error instanceof Failure || problemOf(error)?.kind === 'badDatabase') throw error;
    throw new Failure(
      { kind: 'unwritableFile', path: folder, code: errorCode(error) ?? 'unknown' },
      { cause: error },
    );
  }
}
