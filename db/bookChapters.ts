import type { PositionKey } from '../src/chess/board.js';
import type { ChapterPositions } from '../src/coach/repertoire/book/chapterPositions.js';
import type { BookKey } from './books.js';
import type { Database } from './open.js';

/** For one book, after which the oldest go. The characters hold about five times the positions of the largest book. */
const MOST = { chapters: 200, characters: 2_000_000 };

const IS_IN_BOOK = `EXISTS (
  SELECT 1 FROM json_each(ends) CROSS JOIN cards
  WHERE cards.user_id = chapters.user_id AND position = value AND source = 'book'
)`;

/** Each takes the place of an earlier one of its name. */
export function saveChapters(db: Database, key: BookKey, chapters: readonly ChapterPositions[]): void {
  const { userId, colour } = key;
  const insert = db.prepare(
    'INSERT OR REPLACE INTO book_chapters (user_id, colour, name, positions, ends) VALUES (?, ?, ?, ?, ?)',
  );
  for (const { name, positions, ends } of chapters.slice(0, MOST.chapters))
    insert.run(userId, colour, name, JSON.stringify(positions), JSON.stringify(ends));
  db.prepare(
    `DELETE FROM book_chapters WHERE rowid IN (
       SELECT id FROM (
         SELECT rowid AS id, count(*) OVER newer AS place, sum(length(positions)) OVER newer AS size
         FROM book_chapters WHERE user_id = ? AND colour = ? WINDOW newer AS (ORDER BY rowid DESC)
       ) WHERE place > ${MOST.chapters} OR size > ${MOST.characters}
     )`,
  ).run(userId, colour);
}

/** Of both books, but for those whose lines have all left or are switched off. */
export function chapterNamesOf(db: Database, userId: string): string[] {
  const select = db.prepare<[string], string>(
    `SELECT name FROM book_chapters AS chapters WHERE user_id = ? AND ${IS_IN_BOOK} ORDER BY rowid`,
  );
  return [...new Set(select.pluck().all(userId))];
}

export function positionsOfChapter(db: Database, userId: string, name: string): Set<PositionKey> {
  const select = db.prepare<[string, string], string>(
    `SELECT positions FROM book_chapters AS chapters WHERE user_id = ? AND name = ? AND ${IS_IN_BOOK}`,
  );
  return new Set(
    select
      .pluck()
      .all(userId, name)
      .flatMap((positions): PositionKey[] => JSON.parse(positions)),
  );
}
