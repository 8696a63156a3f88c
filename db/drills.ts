import { endOf, lineOf, movesOf, nextPly } from '../src/chess/line.js';
import type { Move } from '../src/chess/move.js';
import { CARD_SOURCES, type Card, type CardSource, type Drill } from '../src/coach/training/deck.js';
import type { Memory } from '../src/coach/training/spacing.js';
import type { Database } from './open.js';

interface Row {
  id: number;
  source: CardSource;
  moves: string;
  answer: Move;
  streak: number;
  answers: number;
  due_at: number;
  is_asked: number;
}

/** Of the cards for each position, the one whose source comes first. */
const SHOWN_CARDS = `(
  SELECT position, source, moves, answer, min(sources.key)
  FROM cards JOIN json_each('${JSON.stringify(CARD_SOURCES)}') AS sources ON sources.value = source
  WHERE user_id = :userId GROUP BY position
)`;

/** The soonest due first. */
export function deckOf(db: Database, userId: string): Drill[] {
  return db
    .prepare<[{ userId: string }], Row>(
      `SELECT drills.*, source, moves FROM drills JOIN ${SHOWN_CARDS} USING (position, answer)
       WHERE user_id = :userId ORDER BY due_at, id`,
    )
    .all({ userId })
    .map((row) => {
      const line = lineOf(JSON.parse(row.moves));
      return {
        id: row.id,
        source: row.source,
        line,
        answer: nextPly(line, row.answer),
        streak: row.streak,
        answers: row.answers,
        dueAtMs: row.due_at,
        isAsked: row.is_asked === 1,
      };
    });
}

/**
 * Each source that is given has these cards from now on, and no others. A position keeps its schedule for
 * as long as some source has it and its answer stays the same.
 */
export function replaceCards(
  db: Database,
  userId: string,
  bySource: Partial<Record<CardSource, readonly Card[]>>,
  nowMs: number,
): void {
  const insert = db.prepare(
    'INSERT OR IGNORE INTO cards (user_id, source, position, moves, answer) VALUES (?, ?, ?, ?, ?)',
  );
  db.transaction(() => {
    for (const [source, cards] of Object.entries(bySource)) {
      db.prepare('DELETE FROM cards WHERE user_id = ? AND source = ?').run(userId, source);
      for (const { line, answer } of cards)
        insert.run(userId, source, endOf(line).key(), JSON.stringify(movesOf(line)), answer.move);
    }
    db.prepare(
      `DELETE FROM drills WHERE user_id = :userId
         AND (position, answer) NOT IN (SELECT position, answer FROM ${SHOWN_CARDS})`,
    ).run({ userId });
    db.prepare(
      `INSERT OR IGNORE INTO drills (user_id, position, answer, due_at)
       SELECT :userId, position, answer, :nowMs FROM cards JOIN ${SHOWN_CARDS} USING (position, source, answer)
       WHERE user_id = :userId ORDER BY cards.rowid`,
    ).run({ userId, nowMs });
  })();
}

export function markAsked(db: Database, userId: string, id: number): void {
  db.prepare('UPDATE drills SET is_asked = (id = ?) WHERE user_id = ?').run(id, userId);
}

/** Returns false, and saves nothing, if this asking has been answered already. */
export function saveAnswer(db: Database, { id, answers }: Drill, { streak, dueAtMs }: Memory): boolean {
  const update = db.prepare(
    'UPDATE drills SET streak = ?, due_at = ?, answers = answers + 1, is_asked = 0 WHERE id = ? AND answers = ?',
  );
  return update.run(streak, dueAtMs, id, answers).changes > 0;
}
