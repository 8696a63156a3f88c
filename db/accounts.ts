import { playerId } from '../src/games/game.js';
import type { OnlineSite } from '../src/games/sites.js';
import type { Database } from './open.js';

export interface Account {
  readonly site: OnlineSite;
  /** The name in lower case. */
  readonly id: string;
}

export interface NamedAccount extends Account {
  readonly name: string;
}

export function accountOf(site: OnlineSite, name: string): NamedAccount {
  return { site, id: playerId(name), name };
}

/** Every game begun in this span, ends included, is stored. */
export interface Coverage {
  readonly fromMs: number;
  readonly toMs: number;
  readonly hasAllHistory: boolean;
  /** Whether the site has said so twice. */
  readonly isConfirmed?: boolean;
}

export function markLookedUp(db: Database, { site, id }: Account, nowMs: number): void {
  db.prepare(
    `INSERT INTO accounts (site, id, asked_at) VALUES (?, ?, ?)
     ON CONFLICT (site, id) DO UPDATE SET asked_at = excluded.asked_at`,
  ).run(site, id, nowMs);
}

/** When new games were last looked for. */
export function syncedAt(db: Database, { site, id }: Account): number | undefined {
  const query = db.prepare<unknown[], number | null>(
    'SELECT synced_at FROM accounts WHERE site = ? AND id = ?',
  );
  return query.pluck().get(site, id) ?? undefined;
}

export function markSynced(db: Database, { site, id }: Account, nowMs: number): void {
  db.prepare('UPDATE accounts SET synced_at = ? WHERE site = ? AND id = ?').run(nowMs, site, id);
}

export function coverageOf(db: Database, { site, id }: Account): Coverage | undefined {
  const row = db
    .prepare<unknown[], { fromMs: number; toMs: number; all: number; confirmed: number }>(
      `SELECT covered_from AS fromMs, covered_to AS toMs, has_all_history AS "all",
         is_history_confirmed AS confirmed
       FROM accounts WHERE site = ? AND id = ? AND covered_from IS NOT NULL`,
    )
    .get(site, id);
  return (
    row && {
      fromMs: row.fromMs,
      toMs: row.toMs,
      hasAllHistory: row.all === 1,
      isConfirmed: row.confirmed === 1,
    }
  );
}

export function saveCoverage(
  db: Database,
  { site, id }: Account,
  { fromMs, toMs, hasAllHistory, isConfirmed = false }: Coverage,
): void {
  db.prepare(
    `UPDATE accounts SET covered_from = ?, covered_to = ?, has_all_history = ?, is_history_confirmed = ?
     WHERE site = ? AND id = ?`,
  ).run(fromMs, toMs, Number(hasAllHistory), Number(isConfirmed), site, id);
}

/** Of the accounts that have been synced since the engine last went through their games, the one synced last. */
export function unanalysedAccount(db: Database): (Account & { readonly syncedAtMs: number }) | undefined {
  return db
    .prepare<[], Account & { syncedAtMs: number }>(
      `SELECT site, id, synced_at AS syncedAtMs FROM accounts
       WHERE synced_at IS NOT NULL AND synced_at IS NOT analysed_sync ORDER BY synced_at DESC LIMIT 1`,
    )
    .get();
}

export function markAnalysed(db: Database, { site, id }: Account, syncedAtMs: number): void {
  db.prepare('UPDATE accounts SET analysed_sync = ? WHERE site = ? AND id = ?').run(syncedAtMs, site, id);
}
