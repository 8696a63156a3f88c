import { join } from 'node:path';
import { type Database, openDatabase } from '../../db/open.js';
import type { Model } from '../model/model.js';
import { LichessClient } from '../sites/lichess.js';
import { LichessSync } from '../sites/sync.js';
import type { Settings } from './settings.js';

/** What commands and jobs work with; one set for the process. */
export interface Services {
  readonly db: Database;
  readonly lichess: LichessClient;
  readonly sync: LichessSync;
  readonly model: () => Model;
}

export function openDataDatabase(settings: Settings): Database {
  return openDatabase(join(settings.TABIYA_DATA_DIR, 'tabiya.sqlite'));
}

export function openServices(settings: Settings, model: () => Model): Services {
  const db = openDataDatabase(settings);
  const lichess = new LichessClient({
    url: settings.LICHESS_URL,
    token: settings.LICHESS_TOKEN,
    contact: settings.TABIYA_CONTACT,
  });
  return { db, lichess, sync: new LichessSync(db, lichess), model };
}

export async function closeServices({ db, lichess }: Services): Promise<void> {
  await lichess.close();
  db.close();
}
