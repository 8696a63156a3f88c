import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Failure } from '../problem.js';

/** Debian installs Stockfish here, which a service's PATH leaves out. */
const DEBIAN_GAMES = '/usr/games';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** From the setting `STOCKFISH_PATH`, or else wherever Stockfish is installed. */
export function findStockfish(setting: string | undefined): string | undefined {
  if (setting === 'off') return undefined;
  if (setting === undefined) {
    const folders = [...(process.env.PATH?.split(delimiter) ?? []), DEBIAN_GAMES];
    return folders
      .map((folder) => join(folder, process.platform === 'win32' ? 'stockfish.exe' : 'stockfish'))
      .find(isProgram);
  }
  if (isProgram(setting)) return setting;
  throw new Failure({
    kind: 'badSetting',
    name: 'STOCKFISH_PATH',
    expected: 'the path of the Stockfish program, or "off"',
  });
}
