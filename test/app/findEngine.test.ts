import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findEngine } from '../../src/engine/find.js';
import { tempDir } from '../support/games.js';

test("the launcher that npm puts on the PATH is not taken for the host's Stockfish", () => {
  const folders = [join(tempDir(), 'node_modules', '.bin'), tempDir()];
  for (const folder of folders) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'stockfish'), '', { mode: 0o755 });
  }
  vi.stubEnv('PATH', folders.join(delimiter));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(findEngine(undefined)).toEqual({ path: join(folders[1], 'stockfish'), isPackaged: false });
});
