import type { KeptGame, SparringGame } from '../src/coach/sparring/game.js';
import { type Database, inTransaction } from './open.js';

const MOST_GAMES = 10;

/** Without an id, the member's latest. */
export function sparringGameOf(db: Database, userId: string, id?: number): KeptGame | undefined {
  const row = db
    .prepare<[string, number | null], { id: number; version: number; record: string }>(
      'SELECT id, version, record FROM sparring_games WHERE user_id = ? AND id = coalesce(?, id) ORDER BY id DESC',
    )
    .get(userId, id ?? null);
  return row && { id: row.id, version: row.version, game: JSON.parse(row.record) };
}

export function addSparringGame(db: Database, userId: string, game: SparringGame): KeptGame {
  return inTransaction(db, () => {
    db.prepare(
      `DELETE FROM sparring_games WHERE id IN (
         SELECT id FROM sparring_games WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ${MOST_GAMES - 1}
       )`,
    ).run(userId);
    const { lastInsertRowid } = db
      .prepare('INSERT INTO sparring_games (user_id, version, record) VALUES (?, 0, ?)')
      .run(userId, JSON.stringify(game));
    return { id: Number(lastInsertRowid), version: 0, game };
  });
}

/** Unless it has changed since that version. */
export function updateSparringGame(db: Database, { id, version }: KeptGame, game: SparringGame): void {
  db.prepare('UPDATE sparring_games SET version = version + 1, record = ? WHERE id = ? AND version = ?').run(
    JSON.stringify(game),
    id,
    version,
  );
}
