import { type Scan, toStoredScan } from '../src/coach/player/scan.js';
import { type Game, playerId, type Site } from '../src/games/game.js';
import type { Account } from './accounts.js';
import { type Database, inTransaction } from './open.js';

/** A game from a site, which always says which it is and when it began. */
export interface SiteGame extends Game {
  readonly site: Site;
  readonly id: string;
  readonly playedAtMs: number;
}

export function isSiteGame(game: Game): game is SiteGame {
  return game.site !== undefined && game.id !== undefined && game.playedAtMs !== undefined;
}

export function saveGames(db: Database, games: readonly SiteGame[]): void {
  const upsert = db.prepare(
    `INSERT OR REPLACE INTO games (site, id, white_id, black_id, played_at, is_ongoing, record)
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
  );
  inTransaction(db, () => {
    for (const game of games) {
      const [white, black] = [game.players.white, game.players.black].map(
        ({ name }) => name && playerId(name),
      );
      upsert.run(
        game.site,
        game.id,
        white,
        black,
        game.playedAtMs,
        Number(game.ending === 'ongoing'),
        JSON.stringify(game),
      );
    }
  });
}

/** Earlier releases stored a game with a UUID under its first digits, or under its whole address. */
export function deleteMisreadCopy(db: Database, { site, id, playedAtMs, players }: SiteGame): void {
  db.prepare(
    `DELETE FROM games WHERE site = :site AND white_id = :white AND played_at = :playedAtMs AND id <> :id
     AND (instr(lower(id), :id) > 0 OR (length(id) < 10 AND instr(:id, ltrim(id, 'd')) = 1))`,
  ).run({ site, id, playedAtMs, white: playerId(players.white.name ?? '') });
}

export function saveScan(db: Database, scan: Scan): void {
  const { site, id } = scan.sampled.game;
  db.prepare("UPDATE games SET record = json_set(record, '$.scan', json(?)) WHERE site = ? AND id = ?").run(
    JSON.stringify(toStoredScan(scan)),
    site,
    id,
  );
}

export function deleteGames(db: Database, site: Site, ids: readonly string[]): void {
  db.prepare('DELETE FROM games WHERE site = ? AND id IN (SELECT value FROM json_each(?))').run(
    site,
    JSON.stringify(ids),
  );
}

// Two searches of an index alone: with an OR, SQLite would walk all of the site's games.
const OF_ACCOUNT = `(
  SELECT rowid AS row, played_at FROM games WHERE site = :site AND white_id = :id
  UNION ALL
  SELECT rowid AS row, played_at FROM games WHERE site = :site AND black_id = :id
)`;

/** Newest first. */
function gamesAmong(db: Database, rows: string, parameters: object): SiteGame[] {
  return db
    .prepare<[object], string>(
      `SELECT record FROM games WHERE rowid IN (SELECT row FROM ${OF_ACCOUNT} ${rows})`,
    )
    .pluck()
    .all(parameters)
    .map((record): SiteGame => JSON.parse(record))
    .sort((a, b) => b.playedAtMs - a.playedAtMs || (a.id < b.id ? -1 : 1));
}

export function latestGames(
  db: Database,
  { site, id }: Account,
  limit: number,
  beforeMs: number = Number.MAX_SAFE_INTEGER,
): SiteGame[] {
  return gamesAmong(db, 'WHERE played_at < :beforeMs ORDER BY played_at DESC LIMIT :limit', {
    site,
    id,
    limit,
    beforeMs,
  });
}

export function storedGamesSince(db: Database, { site, id }: Account, sinceMs: number): SiteGame[] {
  return gamesAmong(db, 'WHERE played_at >= :sinceMs', { site, id, sinceMs });
}

export function countGamesBetween(db: Database, { site, id }: Account, fromMs: number, toMs: number): number {
  const count = db
    .prepare<unknown[], number>(
      `SELECT count(*) FROM ${OF_ACCOUNT} WHERE played_at BETWEEN :fromMs AND :toMs`,
    )
    .pluck();
  return count.get({ site, id, fromMs, toMs }) ?? 0;
}

export function ongoingGameIds(db: Database, { site, id }: Account): string[] {
  return db
    .prepare<unknown[], string>(
      `SELECT id FROM games WHERE rowid IN (SELECT row FROM ${OF_ACCOUNT}) AND is_ongoing`,
    )
    .pluck()
    .all({ site, id });
}

const BATCH_GAMES = 1000;

/** A batch at a time, with no read held open in between. */
export function* allGames(db: Database, site: Site): Generator<SiteGame[]> {
  const page = db
    .prepare<[Site, string, number], string>(
      'SELECT record FROM games WHERE site = ? AND id > ? ORDER BY id LIMIT ?',
    )
    .pluck();
  for (let after = ''; ; ) {
    const games = page.all(site, after, BATCH_GAMES).map((record): SiteGame => JSON.parse(record));
    if (games.length === 0) return;
    yield games;
    after = games[games.length - 1].id;
  }
}
