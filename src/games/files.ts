import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../stats/describe.js';
import type { PgnOptions } from './pgn/pgnParser.js';
import { amongOthers, type GameBatches, namedFailure, readGames, readNamed } from './read.js';
import type { Bytes } from './unpack.js';
import { byName, isGameFile } from './zip.js';

interface FileOptions extends PgnOptions {
  /** Told the size of each piece of a file, as it is on disk. */
  readonly onBytes?: (bytes: number) => void;
}

/** Larger pieces would make strings that V8 allocates slowly. */
export const CHUNK_BYTES = 100_000;

/** It reads without waiting for the thread pool, since only terminal commands read files. */
export async function* fileBytes(path: string, onBytes?: FileOptions['onBytes']): Bytes {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const file = openSync(path, 'r');
  try {
    for (;;) {
      const length = readSync(file, chunk);
      if (length === 0) return;
      onBytes?.(length);
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(file);
  }
}

function gameFilesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => isGameFile(name) && statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .sort(byName);
}

/** The file itself, or a folder's game files. */
export function filesIn(path: string): string[] {
  try {
    return statSync(path).isDirectory() ? gameFilesIn(path).map((name) => join(path, name)) : [path];
  } catch (error) {
    throw namedFailure(path, error);
  }
}

export function sizeOf(path: string): number {
  return sum(filesIn(path).map((file) => statSync(file).size));
}

async function* readFolder(folder: string, options: FileOptions): GameBatches {
  for (const name of gameFilesIn(folder))
    yield* amongOthers(name, () => readGames(fileBytes(join(folder, name), options.onBytes), options));
}

/** A file, or the game files in a folder and below it, in the order of their names. */
export function readGameFile(path: string, options: FileOptions = {}): GameBatches {
  return readNamed(path, () =>
    statSync(path).isDirectory()
      ? readFolder(path, options)
      : readGames(fileBytes(path, options.onBytes), options),
  );
}
