import type { Deadline, Room, RoomActivity, RoomChannel, RoomPlayer, Vote } from '../src/coach/room/room.js';
import type { Database } from './open.js';

interface Row {
  id: number;
  guild_id: string;
  channel_id: string;
  user_id: string | null;
  turn: number;
  is_over: number;
  next: Room['next'];
  due_at: number;
  message_id: string | null;
  message_page: number;
  record: string;
}

function roomWhere(db: Database, condition: string, value: string | number): Room | undefined {
  const row = db.prepare<unknown[], Row>(`SELECT * FROM rooms WHERE ${condition}`).get(value);
  return (
    row && {
      id: row.id,
      guildId: row.guild_id,
      channelId: row.channel_id,
      hostId: row.user_id ?? undefined,
      turn: row.turn,
      isOver: row.is_over === 1,
      next: row.next,
      dueAtMs: row.due_at,
      message: row.message_id === null ? undefined : { id: row.message_id, page: row.message_page },
      activity: JSON.parse(row.record),
    }
  );
}

export function roomWithId(db: Database, id: number): Room | undefined {
  return roomWhere(db, 'id = ?', id);
}

/** The one that is under way there. */
export function roomIn(db: Database, channelId: string): Room | undefined {
  return roomWhere(db, 'channel_id = ? AND NOT is_over', channelId);
}

/** Those that are under way, or whose end the channel has yet to see. */
export function unfinishedRoomIds(db: Database): number[] {
  return db.prepare<[], number>('SELECT id FROM rooms WHERE NOT is_over OR shown_turn < turn').pluck().all();
}

/** Returns its id. */
export function addRoom(
  db: Database,
  venue: RoomChannel,
  activity: RoomActivity,
  { dueAtMs }: Deadline,
): number {
  const { lastInsertRowid } = db
    .prepare('INSERT INTO rooms (guild_id, channel_id, user_id, due_at, record) VALUES (?, ?, ?, ?, ?)')
    .run(venue.guildId, venue.channelId, venue.hostId, dueAtMs, JSON.stringify(activity));
  return Number(lastInsertRowid);
}

export function saveDeadline(db: Database, id: number, { next, dueAtMs }: Deadline): void {
  db.prepare('UPDATE rooms SET next = ?, due_at = ? WHERE id = ?').run(next, dueAtMs, id);
}

export function saveNextTurn(db: Database, { id, isOver, next, dueAtMs, activity }: Room): void {
  db.prepare(
    'UPDATE rooms SET turn = turn + 1, is_over = ?, next = ?, due_at = ?, record = ? WHERE id = ?',
  ).run(Number(isOver), next, dueAtMs, JSON.stringify(activity), id);
}

export function markRoomShown(db: Database, { id, turn }: Room, message: NonNullable<Room['message']>): void {
  db.prepare('UPDATE rooms SET message_id = ?, message_page = ?, shown_turn = ? WHERE id = ?').run(
    message.id,
    message.page,
    turn,
    id,
  );
}

export function deleteRoom(db: Database, id: number): void {
  db.prepare('DELETE FROM rooms WHERE id = ?').run(id);
}

export function forgetRoomsBefore(db: Database, beforeMs: number): void {
  db.prepare('DELETE FROM rooms WHERE due_at < ?').run(beforeMs);
}

/** In the order of each member's first vote of a turn. */
export function votesIn(db: Database, id: number): Vote[] {
  return db
    .prepare<[number], Vote>(
      'SELECT turn, user_id AS userId, move FROM room_votes WHERE room_id = ? ORDER BY rowid',
    )
    .all(id);
}

/** It replaces that member's earlier vote of the turn. */
export function saveVote(db: Database, id: number, { turn, userId, move }: Vote): void {
  db.prepare(
    `INSERT INTO room_votes (room_id, turn, user_id, move) VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET move = excluded.move`,
  ).run(id, turn, userId, move);
}

export function playersIn(db: Database, id: number): RoomPlayer[] {
  return db
    .prepare<[number], { user_id: string; number: number; is_named: number; rating: number | null }>(
      'SELECT * FROM room_players WHERE room_id = ? ORDER BY number',
    )
    .all(id)
    .map(({ user_id, number, is_named, rating }) => ({
      userId: user_id,
      number,
      isNamed: is_named === 1,
      rating: rating ?? undefined,
    }));
}

/** With the level and the naming that they had in this server's last round, while that is kept. */
export function addPlayer(db: Database, { id, guildId }: Room, userId: string): void {
  db.prepare(
    `INSERT OR IGNORE INTO room_players (room_id, user_id, number, is_named, rating)
     SELECT :id, :userId, (SELECT coalesce(max(number), 0) + 1 FROM room_players WHERE room_id = :id),
       coalesce(is_named, 0), rating
     FROM (SELECT max(room_id), is_named, rating FROM room_players JOIN rooms ON rooms.id = room_id
           WHERE room_players.user_id = :userId AND guild_id = :guildId)`,
  ).run({ id, guildId, userId });
}

/** What is left out stays. */
export function updatePlayer(
  db: Database,
  id: number,
  userId: string,
  { isNamed, rating }: Partial<Pick<RoomPlayer, 'isNamed' | 'rating'>>,
): void {
  db.prepare(
    `UPDATE room_players SET is_named = coalesce(?, is_named), rating = coalesce(?, rating)
     WHERE room_id = ? AND user_id = ?`,
  ).run(isNamed === undefined ? null : Number(isNamed), rating ?? null, id, userId);
}
