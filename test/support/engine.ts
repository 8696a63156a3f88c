import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempDir } from './games.js';

/** A copy of the stand-in engine in a folder of its own. */
export function fakeEngine() {
  const dir = tempDir();
  const path = join(dir, 'engine.mjs');
  const source = readFileSync(new URL('./fakeEngine.mjs', import.meta.url), 'utf8');
  writeFileSync(path, source.replace('/usr/bin/env node', process.execPath), { mode: 0o755 });
  const log = join(dir, 'searches');
  return {
    path,
    tell: (fault) => writeFileSync(join(dir, fault), ''),
    searches: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []),
  };
}

export const SHALLOW_ENGINE = {
  STOCKFISH_PATH: fileURLToPath(new URL('./shallowEngine.mjs', import.meta.url)),
  PATH: dirname(process.execPath),
};
