import type { PositionKey } from '../src/chess/board.js';
import type { Ply } from '../src/chess/line.js';
import type { Move } from '../src/chess/move.js';
import { type Database, inTransaction } from './open.js';

/** What one user has said of one player, who may have a name on each site. */
export interface UserOnPlayer {
  readonly userId: string;
  readonly playerIds: readonly string[];
}

const OF_PLAYER = 'user_id = ? AND player_id IN (SELECT value FROM json_each(?))';

export function deliberateMovesOf(db: Database, { userId, playerIds }: UserOnPlayer): Map<PositionKey, Move> {
  const select = db.prepare<[string, string], [PositionKey, Move]>(
    `SELECT position, move FROM deliberate_moves WHERE ${OF_PLAYER}`,
  );
  return new Map(select.raw().all(userId, JSON.stringify(playerIds)));
}

export function saveDeliberateMoves(
  db: Database,
  { userId, playerIds }: UserOnPlayer,
  finding: string,
  plies: readonly Ply[],
): void {
  const insert = db.prepare(
    'INSERT OR REPLACE INTO deliberate_moves (user_id, player_id, position, move, finding) VALUES (?, ?, ?, ?, ?)',
  );
  inTransaction(db, () => {
    for (const id of playerIds)
      for (const { before, move } of plies) insert.run(userId, id, before.key(), move, finding);
  });
}

/** Without a finding, all of them. */
export function deleteDeliberateMoves(
  db: Database,
  { userId, playerIds }: UserOnPlayer,
  finding?: string,
): void {
  db.prepare(`DELETE FROM deliberate_moves WHERE ${OF_PLAYER} AND finding = coalesce(?, finding)`).run(
    userId,
    JSON.stringify(playerIds),
    finding,
  );
}

export function deleteDeliberateMove(
  db: Database,
  { userId, playerIds }: UserOnPlayer,
  position: PositionKey,
): void {
  db.prepare(`DELETE FROM deliberate_moves WHERE ${OF_PLAYER} AND position = ?`).run(
    userId,
    JSON.stringify(playerIds),
    position,
  );
}
