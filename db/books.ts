import type { PositionKey } from '../src/chess/board.js';
import type { Colour } from '../src/chess/colour.js';
import type { Book, BookMove, WholeBook } from '../src/coach/repertoire/book/book.js';
import type { Database } from './open.js';

export interface BookKey {
  readonly userId: string;
  readonly colour: Colour;
}

export const OF_BOOK = 'user_id = :userId AND colour = :colour';

/** Each position is read when it is first asked for. Those that a switched-off move hides are not in it. */
export function bookOf(db: Database, userId: string, colour: Colour): Book {
  const select = db
    .prepare<[string, Colour, number], string>(
      'SELECT moves FROM book_positions WHERE user_id = ? AND colour = ? AND position = ? AND NOT is_hidden',
    )
    .pluck();
  const known = new Map<PositionKey, readonly BookMove[]>();
  const get = (position: PositionKey): readonly BookMove[] => {
    const moves = known.get(position) ?? JSON.parse(select.get(userId, colour, position) ?? '[]');
    known.set(position, moves);
    return moves;
  };
  return { colour, moves: { get } };
}

/** Whether or not it is switched on, or hidden. */
export function hasBookMove(db: Database, key: BookKey, position: PositionKey, move: number): boolean {
  const select = db.prepare(
    `SELECT 1 FROM book_positions, json_each(moves) WHERE ${OF_BOOK} AND position = :position AND value ->> 'move' = :move`,
  );
  return select.get({ ...key, position, move }) !== undefined;
}

/** Empty if they have none. Its time grows with the book, so the main thread does not call it. */
export function wholeBookOf(db: Database, key: BookKey): WholeBook {
  const rows = db
    .prepare<[BookKey], [PositionKey, string]>(`SELECT position, moves FROM book_positions WHERE ${OF_BOOK}`)
    .raw();
  const moves = new Map<PositionKey, BookMove[]>();
  for (const [position, json] of rows.iterate(key)) moves.set(position, JSON.parse(json));
  const preface = db
    .prepare<[BookKey], string | null>(`SELECT preface FROM books WHERE ${OF_BOOK}`)
    .pluck()
    .get(key);
  return { colour: key.colour, moves, preface: preface ?? undefined };
}

export function hiddenPositionsOf(db: Database, key: BookKey): PositionKey[] {
  return db
    .prepare<[BookKey], PositionKey>(`SELECT position FROM book_positions WHERE ${OF_BOOK} AND is_hidden`)
    .pluck()
    .all(key);
}

/** Returns the way to write one position. Without moves, it is deleted. */
export function positionWriter(
  db: Database,
  { userId, colour }: BookKey,
): (position: PositionKey, moves: readonly BookMove[], isHidden: boolean) => void {
  const upsert = db.prepare(
    'INSERT OR REPLACE INTO book_positions (user_id, colour, position, moves, is_hidden) VALUES (?, ?, ?, ?, ?)',
  );
  const remove = db.prepare('DELETE FROM book_positions WHERE user_id = ? AND colour = ? AND position = ?');
  const withoutFalse = (_: string, value: unknown): unknown => (value === false ? undefined : value);
  return (position: PositionKey, moves: readonly BookMove[], isHidden: boolean): void => {
    if (moves.length === 0) remove.run(userId, colour, position);
    else upsert.run(userId, colour, position, JSON.stringify(moves, withoutFalse), Number(isHidden));
  };
}

export function savePreface(db: Database, key: BookKey, preface: string | undefined): void {
  db.prepare(`UPDATE books SET preface = :preface WHERE ${OF_BOOK}`).run({
    ...key,
    preface: preface ?? null,
  });
}

/** With null, the book is unsettled: what is derived from it may be out of date. */
export function savePositionCount(db: Database, key: BookKey, positions: number | null): void {
  db.prepare(
    `INSERT INTO books (user_id, colour, positions) VALUES (:userId, :colour, :positions)
     ON CONFLICT DO UPDATE SET positions = excluded.positions`,
  ).run({ ...key, positions });
}

/** Those that are drilled. */
export function positionCountOf(db: Database, key: BookKey): number {
  return (
    db.prepare<[BookKey], number | null>(`SELECT positions FROM books WHERE ${OF_BOOK}`).pluck().get(key) ?? 0
  );
}

/** Of one member, or of all. */
export function unsettledBooks(db: Database, userId?: string): BookKey[] {
  return db
    .prepare<string[], BookKey>(
      `SELECT user_id AS userId, colour FROM books WHERE positions IS NULL ${userId ? 'AND user_id = ?' : ''}`,
    )
    .all(...(userId ? [userId] : []));
}
