import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { peakMegabytes } from './report.js';

const PATH = [process.env.PATH, '/usr/games'].join(delimiter);

export const TABIYA = [process.execPath, fileURLToPath(new URL('../dist/src/cli/main.js', import.meta.url))];

export function isInstalled(program) {
  return spawnSync(program, ['--version'], { env: { PATH } }).error === undefined;
}

/** With its collector's and compiler's threads too. */
export function onOneCore(command) {
  return isInstalled('taskset') ? ['taskset', '-c', '0', ...command] : command;
}

/** From the start of the process to its end. */
export async function measure([program, ...args], dataDir) {
  const startMs = performance.now();
  const child = spawn(program, args, {
    env: { PATH, STOCKFISH_PATH: 'off', TABIYA_DATA_DIR: dataDir },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let [megabytes, notes] = [0, ''];
  child.stderr.on('data', (text) => {
    notes = (notes + text).slice(-1000);
  });
  const watch = setInterval(() => {
    try {
      megabytes = peakMegabytes(child.pid);
    } catch {
      // It has just ended, or this is not Linux.
    }
  }, 50);
  const [status] = await once(child, 'close');
  clearInterval(watch);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${notes}`);
  return { seconds: (performance.now() - startMs) / 1000, megabytes: Math.round(megabytes) };
}

/** The program of a built checkout to measure beside this one, if `TABIYA_RELEASE` names its folder. */
export const RELEASE =
  process.env.TABIYA_RELEASE && resolve(process.env.TABIYA_RELEASE, 'dist/src/cli/main.js');
