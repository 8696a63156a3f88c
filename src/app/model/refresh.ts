import { allGames } from '../../../db/games.js';
import { openDatabase } from '../../../db/open.js';
import { databasePath } from '../../../db/path.js';
import type { GameBatches } from '../../games/read.js';
import { readModel } from '../../model/file.js';
import { Holdout } from '../../model/refresh/holdout.js';
import { ModelStore, type Refresh } from '../../model/refresh/store.js';
import { DumpClient } from '../../sites/lichess/dumps.js';
import type { Settings } from '../runtime/settings.js';
import { withVetting } from './vet.js';

export interface RefreshRequest {
  readonly budgetBytes: number;
  /** Do nothing if the newest dump has been tried before. */
  readonly onlyIfNew: boolean;
  /** The model to improve on, if not the active one. */
  readonly modelPath?: string;
  readonly onVetting: (done: number, all: number) => void;
  readonly onProgress: (dump: string, bytes: number, allBytes: number) => void;
}

/** Fits a candidate on the newest dump and the stored games, and swaps in its parts that hold up. */
export async function refreshModel(
  settings: Settings,
  request: RefreshRequest,
): Promise<Refresh | undefined> {
  const store = new ModelStore(settings.TABIYA_DATA_DIR);
  const active = readModel(request.modelPath ?? store.activePath());
  const db = openDatabase(databasePath(settings.TABIYA_DATA_DIR));
  const dumps = new DumpClient({ url: settings.LICHESS_DATABASE_URL, contact: settings.TABIYA_CONTACT });
  try {
    const dump = await dumps.newest();
    if (request.onlyIfNew && store.state().lastRefresh?.dump === dump) return undefined;
    async function* download(): GameBatches {
      for await (const games of dumps.games(dump, request.budgetBytes)) {
        request.onProgress(dump, dumps.bytesRead, Math.min(dumps.size, request.budgetBytes));
        yield games;
      }
    }
    const holdout = new Holdout();
    // Stored games go first, so that the dump's copies of them are known as repeats.
    await holdout.read('stored games', allGames(db, 'lichess'));
    await holdout.read(dump, download());

    // Recorded before the fit, so that a machine too small for it does not download the dump every night.
    const attempt = { at: new Date().toISOString(), dump, bytes: dumps.bytesRead, verdicts: [] };
    store.record(attempt, undefined);

    const { model, verdicts } = await holdout.judge(active);
    const refresh = { ...attempt, verdicts };
    store.record(
      refresh,
      model === active ? undefined : await withVetting(settings, model, request.onVetting),
    );
    return refresh;
  } finally {
    await dumps.close();
    db.close();
  }
}
