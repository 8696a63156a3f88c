import type { Site } from '../src/games/game.js';
import type { Database } from './open.js';

export interface Account {
  readonly site: Site;
  /** The name in lower case. */
  readonly id: string;
}

/** Every game begun in this span, ends included, is stored. */
export interface Coverage {
  readonly fromMs: number;
  readonly toMs: number;
  readonly hasAllHistory: boolean;
}

export interface SyncState {
  readonly coverage?: Coverage;
  readonly syncedAtMs?: number;
}

interface Row {
  covered_from: number | null;
  covered_to: number | null;
  has_all_history: number;
  synced_at: number | null;
}

export function syncStateOf(db: Database, { site, id }: Account): SyncState {
  const row = db
    .prepare<[Site, string], Row>('SELECT * FROM accounts WHERE site = ? AND id = ?')
    .get(site, id);
  if (!row) return {};
  const { covered_from: fromMs, covered_to: toMs } = row;
  return {
    coverage:
      fromMs === null || toMs === null
        ? undefined
        : { fromMs, toMs, hasAllHistory: row.has_all_history === 1 },
    syncedAtMs: row.synced_at ?? undefined,
  };
}

export function saveSyncState(
  db: Database,
  { site, id }: Account,
  { coverage, syncedAtMs }: SyncState,
): void {
  db.prepare(
    `INSERT OR REPLACE INTO accounts (site, id, covered_from, covered_to, has_all_history, synced_at)
     VALUES (?, ?, ?, ?, ?, ?)`,
  ).run(site, id, coverage?.fromMs, coverage?.toMs, Number(coverage?.hasAllHistory ?? false), syncedAtMs);
}
