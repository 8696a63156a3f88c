import { StoredEvals } from '../../../db/evals.js';
import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { resetFutureTimes } from '../../../db/futureTimes.js';
import { type Database, openDatabase } from '../../../db/open.js';
import { databasePath } from '../../../db/path.js';
import { dueWeek } from '../../base/calendar.js';
import type { Model } from '../../model/model.js';
import { ChesscomClient } from '../../sites/chesscom/client.js';
import { Chesscom } from '../../sites/chesscom/site.js';
import { LichessClient } from '../../sites/lichess/client.js';
import { Lichess } from '../../sites/lichess/site.js';
import { Sync } from '../../sites/sync.js';
import { BookThread } from '../book/bookThread.js';
import { UploadReader } from '../player/uploadReader.js';
import type { Analysis } from '../reports/analysis.js';
import { openEvaluator } from './engine.js';
import type { Log } from './log.js';
import { noReadGames, type ReadGames } from './readGames.js';
import { RunningWork } from './runningWork.js';
import type { Settings } from './settings.js';

/** What commands and jobs work with; one set for the process. */
export interface Services extends Analysis {
  readonly db: Database;
  readonly settings: Settings;
  readonly sites: { readonly lichess: Lichess; readonly chesscom: Chesscom };
  readonly sync: Sync;
  readonly uploads: UploadReader;
  readonly books: BookThread;
  readonly work: RunningWork;
  readonly readGames: ReadGames;
  readonly log: Log;
  /** In a command: ends all of its waiting, at its deadline or when it is cancelled. */
  readonly signal?: AbortSignal;
}

/** No server's post falls due sooner. */
const EARLIEST_POST = { weekday: 0, hour: 0, timeZone: 'Pacific/Kiritimati' };

/** Times that were stored while the clock ran ahead would hold up posts and syncs until it caught up. */
export function distrustFutureTimes(db: Database, log: Log): void {
  unlessDiskIsFull(() => {
    const values = resetFutureTimes(db, Date.now(), dueWeek(EARLIEST_POST, Date.now()));
    if (values > 0)
      log.warn({ values }, "stored times lay in the future and were reset: check this machine's clock");
  });
}

export function siteClients(settings: Settings): { lichess: LichessClient; chesscom: ChesscomClient } {
  const contact = settings.TABIYA_CONTACT;
  return {
    lichess: new LichessClient({ url: settings.LICHESS_URL, token: settings.LICHESS_TOKEN, contact }),
    chesscom: new ChesscomClient({ url: settings.CHESSCOM_URL, contact }),
  };
}

export function openServices(settings: Settings, model: () => Model, log: Log): Services {
  const db = openDatabase(databasePath(settings.TABIYA_DATA_DIR));
  distrustFutureTimes(db, log);
  const clients = siteClients(settings);
  const sites = { lichess: new Lichess(clients.lichess), chesscom: new Chesscom(clients.chesscom) };
  return {
    db,
    settings,
    sites,
    sync: new Sync(db, sites),
    evaluator: openEvaluator(settings, new StoredEvals(db, settings.MAX_SCANNED_POSITIONS), log),
    uploads: new UploadReader(),
    books: new BookThread(db),
    work: new RunningWork(),
    readGames: noReadGames(),
    model,
    log,
  };
}

export async function closeServices({ db, sites, evaluator, uploads, books }: Services): Promise<void> {
  evaluator.close();
  await Promise.all([uploads.close(), books.close(), ...Object.values(sites).map((site) => site.close())]);
  db.close();
}
