import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// The package's own name resolves alike from the sources, from `dist` and once installed.
const require = createRequire(import.meta.url);
const manifest: { version: string } = require('tabiya/package.json');

export const VERSION: string = manifest.version;

/** A file that ships with the program. */
export function packagePath(...parts: string[]): string {
  return join(dirname(require.resolve('tabiya/package.json')), ...parts);
}

/** Where npm has put a dependency, which differs between a clone, a global install and another project. */
export function dependencyFolder(name: string): string | undefined {
  return require.resolve
    .paths(name)
    ?.map((folder) => join(folder, name))
    .find(existsSync);
}
