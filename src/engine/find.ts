import { accessSync, constants, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { errorCode, Failure } from '../base/problem.js';

export interface EngineProgram {
  readonly path: string;
  /** The npm package's build is a script for Node. It is under the GPL, and only ever a separate process. */
  readonly isPackaged: boolean;
}

/** Debian installs Stockfish here, which a service's PATH leaves out. */
const DEBIAN_GAMES = '/usr/games';
const PACKAGED_BUILD = 'stockfish/bin/stockfish-19-lite-single.js';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function hostEngine(): EngineProgram | undefined {
  const folders = [...(process.env.PATH?.split(delimiter) ?? []), DEBIAN_GAMES];
  const path = folders
    // npm and npx put the package's launcher on the PATH, and it needs an install script that is never run.
    .filter((folder) => !folder.endsWith(join('node_modules', '.bin')))
    .map((folder) => join(folder, process.platform === 'win32' ? 'stockfish.exe' : 'stockfish'))
    .find(isProgram);
  return path === undefined ? undefined : { path, isPackaged: false };
}

function packagedEngine(): EngineProgram | undefined {
  try {
    return { path: createRequire(import.meta.url).resolve(PACKAGED_BUILD), isPackaged: true };
  } catch (error) {
    if (errorCode(error) === 'MODULE_NOT_FOUND') return undefined;
    throw error;
  }
}

/** By the setting `STOCKFISH_PATH`; without it, the host's Stockfish or else the npm package's. */
export function findEngine(setting: string | undefined): EngineProgram | undefined {
  if (setting === 'off') return undefined;
  if (setting === undefined) return hostEngine() ?? packagedEngine();
  const program = isProgram(setting)
    ? { path: setting, isPackaged: false }
    : setting === 'npm' && packagedEngine();
  if (program) return program;
  throw new Failure({
    kind: 'badSetting',
    name: 'STOCKFISH_PATH',
    expected: 'the path of the Stockfish program, "npm" if that package is installed, or "off"',
  });
}
