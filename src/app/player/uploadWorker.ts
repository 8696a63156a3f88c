import { Failure, type Problem } from '../../base/problem.js';
import type { Window } from '../../coach/player/window.js';
import type { Extract } from '../../games/extract.js';
import { CHUNK_BYTES } from '../../games/files.js';
import { MAX_EXTRACT_CHARACTERS } from '../../games/limits.js';
import { type GameBatches, readGames, readNamed } from '../../games/read.js';
import type { Bytes } from '../../games/unpack.js';
import { extractWindow } from './fileSample.js';

export interface UploadTask {
  readonly fileName: string;
  readonly bytes: Uint8Array;
  /** Whose games are wanted, if the asker has said. */
  readonly player: string | undefined;
  readonly window: Window;
}

/** A `Failure` would lose its problem on the way between threads. */
export type UploadOutcome = { readonly extract: Extract } | { readonly problem: Problem };

async function* inChunks(bytes: Uint8Array): Bytes {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

function isTooLong({ games, ...rest }: Extract): boolean {
  let characters = JSON.stringify(rest).length;
  return games.some((game) => {
    characters += JSON.stringify(game).length;
    return characters > MAX_EXTRACT_CHARACTERS;
  });
}

export async function readUpload({ fileName, bytes, player, window }: UploadTask): Promise<UploadOutcome> {
  const read = (): GameBatches =>
    readNamed(fileName, () => readGames(inChunks(bytes), { maxUnpackRatio: 0 }));
  try {
    const extract = await extractWindow(read, player, window);
    if (isTooLong(extract)) return { problem: { kind: 'unreadableFile', path: fileName, cause: 'tooLong' } };
    return { extract };
  } catch (error) {
    if (error instanceof Failure) return { problem: error.problem };
    throw error;
  }
}
