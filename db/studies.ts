import type { Colour } from '../src/chess/colour.js';
import type { StudyAddress, StudyEdits, StudyTrouble } from '../src/coach/repertoire/book/study.js';
import { type BookKey, OF_BOOK } from './books.js';
import type { Database } from './open.js';

/** How the last look at a study went. */
export interface StudyCheck {
  /** Of the version that has been dealt with. Null has the next look download it. */
  readonly lastModified: string | null;
  readonly checkedAtMs: number;
  readonly trouble: StudyTrouble | undefined;
}

export interface FollowedStudy extends StudyAddress, StudyCheck {
  readonly colour: Colour;
}

/** With what tells the author's changes from the player's. */
export interface StoredStudy extends FollowedStudy {
  /** As it was last taken into the book. */
  readonly pgn: string;
  readonly usedChapterIds: readonly string[];
  readonly edits: StudyEdits;
}

type Row = Omit<FollowedStudy, 'chapterIds' | 'trouble'> & { chapterIds: string; trouble: string | null };

export function followedStudyOf(db: Database, key: BookKey): FollowedStudy | undefined {
  const row = db
    .prepare<[BookKey], Row>(
      `SELECT colour, id, chapter_ids AS chapterIds, last_modified AS lastModified, checked_at AS checkedAtMs, trouble
       FROM studies WHERE ${OF_BOOK}`,
    )
    .get(key);
  return (
    row && {
      ...row,
      chapterIds: JSON.parse(row.chapterIds),
      trouble: row.trouble ? JSON.parse(row.trouble) : undefined,
    }
  );
}

export function storedStudyOf(db: Database, key: BookKey): StoredStudy | undefined {
  const study = followedStudyOf(db, key);
  const row = db
    .prepare<[BookKey], { pgn: string; used: string; edits: string }>(
      `SELECT pgn, used_chapter_ids AS used, edits FROM studies WHERE ${OF_BOOK}`,
    )
    .get(key);
  return (
    study &&
    row && { ...study, pgn: row.pgn, usedChapterIds: JSON.parse(row.used), edits: JSON.parse(row.edits) }
  );
}

/** With null, the book follows none. */
export function saveStudy(db: Database, key: BookKey, study: StoredStudy | null): void {
  db.prepare(`DELETE FROM studies WHERE ${OF_BOOK}`).run(key);
  if (!study) return;
  const { id, lastModified, pgn, checkedAtMs, chapterIds, trouble, usedChapterIds, edits } = study;
  db.prepare(
    `INSERT INTO studies (user_id, colour, id, last_modified, pgn, checked_at, chapter_ids, trouble, used_chapter_ids, edits)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  ).run(
    ...[key.userId, key.colour, id, lastModified, pgn, checkedAtMs],
    ...[chapterIds, trouble, usedChapterIds, edits].map((value) => JSON.stringify(value) ?? null),
  );
}

/** Nothing is saved if the book has gone on to another study. */
export function saveStudyCheck(db: Database, key: BookKey, id: string, check: StudyCheck): void {
  const { lastModified, checkedAtMs, trouble } = check;
  db.prepare(
    `UPDATE studies SET last_modified = :lastModified, checked_at = :checkedAtMs, trouble = :trouble
     WHERE ${OF_BOOK} AND id = :id`,
  ).run({ ...key, id, lastModified, checkedAtMs, trouble: JSON.stringify(trouble) ?? null });
}
