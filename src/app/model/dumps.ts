import { join } from 'node:path';
import type { GameBatches } from '../../games/read.js';
import { DumpClient } from '../../sites/lichess/dumps.js';
import type { Settings } from '../runtime/settings.js';

export function dumpClientFor(settings: Settings): DumpClient {
  return new DumpClient({
    url: settings.LICHESS_DATABASE_URL,
    folder: join(settings.TABIYA_DATA_DIR, 'downloads'),
    contact: settings.TABIYA_CONTACT,
  });
}

export type OnDumpProgress = (dump: string, bytes: number, allBytes: number) => void;

export async function* dumpGames(
  dumps: DumpClient,
  dump: string,
  budgetBytes: number,
  onProgress: OnDumpProgress,
): GameBatches {
  for await (const games of dumps.games(dump, budgetBytes)) {
    onProgress(dump, dumps.bytesRead, Math.min(dumps.size, budgetBytes));
    yield games;
  }
}
