import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readJson } from './releases.js';

/** The name and hash of each migration that a checkout would ship, in the order in which they run. */
export function migrationsIn(checkout) {
  return readJson(checkout, 'package.json')
    .files.map((entry) => join(checkout, entry))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory())
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path)))
    .filter((path) => path.endsWith('.sql'))
    .map((path) => ({
      name: basename(path),
      sha256: createHash('sha256').update(readFileSync(path, 'utf8').replaceAll('\r\n', '\n')).digest('hex'),
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
