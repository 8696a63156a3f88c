import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packagePath } from '../base/package.js';
import type { Model } from './model.js';

/** The default model as the build leaves it: checked, unpacked, and with a file for each part. */
const FOLDER = packagePath('dist', 'model');

export function writeDefaultParts(model: Model): void {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  for (const [name, part] of Object.entries(model))
    writeFileSync(join(FOLDER, `${name}.json`), JSON.stringify(part));
}

const parts = new Map<string, unknown>();

/** Each part is read when it is first used, and only once. */
export function readDefaultParts(): Model {
  const model = {};
  for (const file of readdirSync(FOLDER)) {
    Object.defineProperty(model, basename(file, '.json'), {
      enumerable: true,
      get: (): unknown => {
        if (!parts.has(file)) parts.set(file, JSON.parse(readFileSync(join(FOLDER, file), 'utf8')));
        return parts.get(file);
      },
    });
  }
  return model as Model;
}
