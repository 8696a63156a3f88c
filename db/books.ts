import type { Board, PositionKey } from '../src/chess/board.js';
import type { Colour } from '../src/chess/colour.js';
import type { Book, BookMove } from '../src/coach/book/book.js';
import type { Database } from './open.js';

export interface FollowedStudy {
  readonly colour: Colour;
  readonly id: string;
  readonly lastModified: string | null;
  readonly pgn: string;
}

/** Empty if they have none. */
export function bookOf(db: Database, userId: string, colour: Colour): Book {
  const rows = db
    .prepare<[string, Colour], { position: PositionKey; moves: string }>(
      'SELECT position, moves FROM book_positions WHERE user_id = ? AND colour = ?',
    )
    .all(userId, colour);
  const preface = db
    .prepare<[string, Colour], string | null>('SELECT preface FROM books WHERE user_id = ? AND colour = ?')
    .pluck()
    .get(userId, colour);
  return {
    colour,
    moves: new Map(rows.map(({ position, moves }) => [position, JSON.parse(moves)])),
    preface: preface ?? undefined,
  };
}

/** For one position, without reading the whole book. */
export function bookMovesAt(db: Database, userId: string, colour: Colour, board: Board): BookMove[] {
  const moves = db
    .prepare<[string, Colour, number], string>(
      'SELECT moves FROM book_positions WHERE user_id = ? AND colour = ? AND position = ?',
    )
    .pluck()
    .get(userId, colour, board.key());
  return JSON.parse(moves ?? '[]');
}

export function saveBook(db: Database, userId: string, { colour, moves, preface }: Book): void {
  const insert = db.prepare(
    'INSERT INTO book_positions (user_id, colour, position, moves) VALUES (?, ?, ?, ?)',
  );
  db.transaction(() => {
    db.prepare('INSERT OR REPLACE INTO books (user_id, colour, preface) VALUES (?, ?, ?)').run(
      userId,
      colour,
      preface ?? null,
    );
    db.prepare('DELETE FROM book_positions WHERE user_id = ? AND colour = ?').run(userId, colour);
    for (const [position, entries] of moves) insert.run(userId, colour, position, JSON.stringify(entries));
  })();
}

export function saveStudy(db: Database, userId: string, study: FollowedStudy, nowMs: number): void {
  db.prepare(
    `INSERT OR REPLACE INTO studies (user_id, colour, id, last_modified, pgn, checked_at)
     VALUES (:userId, :colour, :id, :lastModified, :pgn, :nowMs)`,
  ).run({ ...study, userId, nowMs });
}

export function studiesCheckedBefore(db: Database, userId: string, beforeMs: number): FollowedStudy[] {
  return db
    .prepare<[string, number], FollowedStudy>(
      'SELECT colour, id, last_modified AS lastModified, pgn FROM studies WHERE user_id = ? AND checked_at < ?',
    )
    .all(userId, beforeMs);
}

export function forgetStudy(db: Database, userId: string, colour: Colour): void {
  db.prepare('DELETE FROM studies WHERE user_id = ? AND colour = ?').run(userId, colour);
}
