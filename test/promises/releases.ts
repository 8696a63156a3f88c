import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

export const PROMISES = fileURLToPath(new URL('.', import.meta.url));
export const ROOT = join(PROMISES, '..', '..');

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Each folder here that `record/main.ts` has written. */
export function recordedReleases() {
  return readdirSync(PROMISES)
    .filter((name) => existsSync(join(PROMISES, name, 'files')))
    .map((name) => ({
      name,
      files: join(PROMISES, name, 'files'),
      /** The files of a second club, if the release had books, plans and classes. */
      training: existsSync(join(PROMISES, name, 'training')) ? join(PROMISES, name, 'training') : undefined,
      read: (part) => readJson(PROMISES, name, `${part}.json`),
    }));
}

/** A new folder in `parent` with a release's files. Its `data` folder holds the database. */
export function unpack(files, parent) {
  const cwd = mkdtempSync(join(parent, 'copy-'));
  cpSync(files, cwd, { recursive: true });
  const database = join(cwd, 'data', 'tabiya.sqlite');
  writeFileSync(database, gunzipSync(readFileSync(`${database}.gz`)));
  return cwd;
}
