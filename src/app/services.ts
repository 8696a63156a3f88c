import { join } from 'node:path';
import { type Database, openDatabase } from '../../db/open.js';
import { findStockfish } from '../engine/find.js';
import type { Model } from '../model/model.js';
import { LichessClient } from '../sites/lichess.js';
import { LichessSync } from '../sites/sync.js';
import { Analyst } from './analyst.js';
import type { Settings } from './settings.js';

/** What commands and jobs work with; one set for the process. */
export interface Services {
  readonly db: Database;
  readonly lichess: LichessClient;
  readonly sync: LichessSync;
  readonly analyst: Analyst;
  readonly model: () => Model;
}

export function openDataDatabase(settings: Settings): Database {
  return openDatabase(join(settings.TABIYA_DATA_DIR, 'tabiya.sqlite'));
}

export function openServices(settings: Settings, model: () => Model): Services {
  const enginePath = findStockfish(settings.STOCKFISH_PATH);
  const db = openDataDatabase(settings);
  const lichess = new LichessClient({
    url: settings.LICHESS_URL,
    token: settings.LICHESS_TOKEN,
    contact: settings.TABIYA_CONTACT,
  });
  return { db, lichess, sync: new LichessSync(db, lichess), analyst: new Analyst(enginePath, db), model };
}

export async function closeServices({ db, lichess, analyst }: Services): Promise<void> {
  analyst.close();
  await lichess.close();
  db.close();
}
