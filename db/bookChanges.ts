import { gunzipSync, gzipSync } from 'node:zlib';
import { type BookChange, KEPT_CHANGES, type Reversal } from '../src/coach/repertoire/book/change.js';
import { type BookKey, OF_BOOK } from './books.js';
import type { Database } from './open.js';
import type { StoredStudy } from './studies.js';

export interface Undo extends Reversal {
  /** The study that was followed before, or null for none. Absent if the change leaves that as it is. */
  readonly study?: StoredStudy | null;
}

type Row = Omit<BookChange, 'cause' | 'difference'> & { readonly cause: string; readonly difference: string };

function changesWhere(db: Database, condition: string, values: object): BookChange[] {
  return db
    .prepare<[object], Row>(
      `SELECT id, colour, made_at AS madeAtMs, cause, difference FROM book_changes
       WHERE is_done AND ${condition} ORDER BY id DESC`,
    )
    .all(values)
    .map((row) => ({ ...row, cause: JSON.parse(row.cause), difference: JSON.parse(row.difference) }));
}

/** The latest first. */
export function changesOf(db: Database, key: BookKey): BookChange[] {
  return changesWhere(db, OF_BOOK, key);
}

/** Those that the member did not ask for, and has not heard of. They count as told from now on. */
export function takeUntoldChanges(db: Database, key: BookKey): BookChange[] {
  const untold = changesWhere(db, `${OF_BOOK} AND NOT is_told`, key);
  for (const { id } of untold) db.prepare('UPDATE book_changes SET is_told = 1 WHERE id = ?').run(id);
  return untold;
}

/** Packing takes long, so it is done before the database is locked. */
export function packUndo(undo: Undo): Buffer {
  return gzipSync(JSON.stringify(undo), { level: 1 });
}

/** Returns its id. */
export function beginChange(
  db: Database,
  userId: string,
  { colour, madeAtMs, cause, difference }: Omit<BookChange, 'id'>,
  packedUndo: Buffer,
  isTold: boolean,
): number {
  const { lastInsertRowid } = db
    .prepare(
      'INSERT INTO book_changes (user_id, colour, made_at, is_told, cause, difference) VALUES (?, ?, ?, ?, ?, ?)',
    )
    .run(userId, colour, madeAtMs, Number(isTold), JSON.stringify(cause), JSON.stringify(difference));
  db.prepare('INSERT INTO book_undos (change_id, record) VALUES (?, ?)').run(lastInsertRowid, packedUndo);
  return Number(lastInsertRowid);
}

/** The oldest makes room for it. */
export function finishChange(db: Database, key: BookKey, id: number): void {
  db.prepare('UPDATE book_changes SET is_done = 1 WHERE id = ?').run(id);
  db.prepare(
    `DELETE FROM book_changes WHERE id IN
       (SELECT id FROM book_changes WHERE ${OF_BOOK} ORDER BY id DESC LIMIT -1 OFFSET ${KEPT_CHANGES})`,
  ).run(key);
}

/** That change, and all after it. */
export function beginUndoing(db: Database, key: BookKey, id: number): void {
  db.prepare(`UPDATE book_changes SET is_done = 0 WHERE ${OF_BOOK} AND id >= :id`).run({ ...key, id });
}

/** The latest of the changes that are to be taken back. */
export function nextUndo(
  db: Database,
  key: BookKey,
): { readonly id: number; readonly undo: Undo } | undefined {
  const row = db
    .prepare<[BookKey], { id: number; record: Buffer }>(
      `SELECT id, record FROM book_changes JOIN book_undos ON change_id = id
       WHERE ${OF_BOOK} AND NOT is_done ORDER BY id DESC`,
    )
    .get(key);
  return row && { id: row.id, undo: JSON.parse(gunzipSync(row.record).toString()) };
}

export function deleteChange(db: Database, id: number): void {
  db.prepare('DELETE FROM book_changes WHERE id = ?').run(id);
}

/** One at a time, since each may be large. Returns whether there was one. */
export function forgetChangeBefore(db: Database, beforeMs: number): boolean {
  const forget = db.prepare(
    'DELETE FROM book_changes WHERE id = (SELECT min(id) FROM book_changes WHERE is_done AND made_at < ?)',
  );
  return forget.run(beforeMs).changes > 0;
}
