import { allGames } from '../../../db/games.js';
import { openDatabase } from '../../../db/open.js';
import { databasePath } from '../../../db/path.js';
import { readModel } from '../../model/file.js';
import { ExampleTally } from '../../model/plans/examples.js';
import { Holdout } from '../../model/refresh/holdout.js';
import { ModelStore, type Refresh } from '../../model/refresh/store.js';
import type { Settings } from '../runtime/settings.js';
import { dumpClientFor, dumpGames, type OnDumpProgress } from './dumps.js';
import { withVetting } from './vet.js';

interface RefreshRequest {
  readonly budgetBytes: number;
  /** Do nothing if the newest dump has been tried before. */
  readonly onlyIfNew: boolean;
  /** The model to improve on, if not the active one. */
  readonly modelPath?: string;
  readonly onVetting: (done: number, all: number) => void;
  readonly onProgress: OnDumpProgress;
}

/** Fits a candidate on the newest dump and the stored games, and swaps in its parts that hold up. */
export async function refreshModel(
  settings: Settings,
  request: RefreshRequest,
): Promise<Refresh | undefined> {
  const store = new ModelStore(settings.TABIYA_DATA_DIR);
  const active = readModel(request.modelPath ?? store.activePath());
  const db = openDatabase(databasePath(settings.TABIYA_DATA_DIR));
  const dumps = dumpClientFor(settings);
  try {
    const dump = await dumps.newest();
    if (request.onlyIfNew && store.state().lastRefresh?.dump === dump) return undefined;
    const holdout = new Holdout();
    // Stored games go first, so that the dump's copies of them are known as repeats.
    await holdout.read('stored games', allGames(db, 'lichess'));
    // Examples are shown to everybody, so they come from the public dump alone.
    const tally = new ExampleTally();
    await holdout.read(dump, tally.watch(dumpGames(dumps, dump, request.budgetBytes, request.onProgress)));

    // Recorded before the fit, so that a machine too small for it does not download the dump every night.
    const attempt = { at: new Date().toISOString(), dump, bytes: dumps.bytesRead, verdicts: [] };
    store.record(attempt, undefined);

    const { model, verdicts } = await holdout.judge(active);
    const refresh = { ...attempt, verdicts };
    const found = tally.examples();
    const examples = Object.keys(found).length > 0 ? found : active.examples;
    store.record(
      refresh,
      model === active ? undefined : await withVetting(settings, { ...model, examples }, request.onVetting),
    );
    return refresh;
  } finally {
    await dumps.close();
    db.close();
  }
}
