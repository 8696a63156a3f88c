import type { PositionKey } from '../src/chess/board.js';
import { lineOf, nextPly } from '../src/chess/line.js';
import type { Move } from '../src/chess/move.js';
import {
  CARD_SOURCES,
  type Card,
  type CardSource,
  type Drill,
  type PlainCard,
  type Scheduled,
  withoutBoards,
} from '../src/coach/training/deck.js';
import type { Memory } from '../src/coach/training/spacing.js';
import type { Database } from './open.js';

type Row = Omit<Drill, 'line' | 'answer'> & { readonly moves: string; readonly answer: Move };

const SCHEDULE =
  'drills.id AS id, position, answers, due_at AS dueAtMs, first_answered_at AS firstAnsweredAtMs, resumes_at AS resumesAtMs, queue';
const SOURCE_ORDER = `json_each('${JSON.stringify(CARD_SOURCES)}') AS sources ON sources.value = source`;

/** Of the cards for each position, the one whose source comes first. */
const SHOWN_CARDS = `(
  SELECT position, answer, cards.rowid AS place, source || (json_array_length(moves) % 2) AS shown_queue, min(sources.key)
  FROM cards JOIN ${SOURCE_ORDER}
  WHERE user_id = :userId GROUP BY position
)`;

/** In the order in which they were added. A book has thousands, so their lines are left unread. */
export function scheduleOf(db: Database, userId: string): Scheduled[] {
  return db
    .prepare<[string], Scheduled>(
      `SELECT ${SCHEDULE} FROM drills WHERE user_id = ? AND queue NOT NULL ORDER BY id`,
    )
    .all(userId);
}

function drillsWhere(db: Database, condition: string, values: object): Drill[] {
  return db
    .prepare<[object], Row>(
      `SELECT ${SCHEDULE}, streak, stability, difficulty, reviewed_at AS reviewedAtMs,
         source, moves, answer, min(sources.key)
       FROM drills JOIN cards USING (user_id, position, answer) JOIN ${SOURCE_ORDER}
       WHERE user_id = :userId AND queue NOT NULL AND ${condition} GROUP BY position ORDER BY due_at, drills.id`,
    )
    .all(values)
    .map(({ moves, ...row }) => {
      const line = lineOf(JSON.parse(moves));
      return { ...row, line, answer: nextPly(line, row.answer) };
    });
}

export function drillWithId(db: Database, userId: string, id: number): Drill | undefined {
  return drillsWhere(db, 'drills.id = :id', { userId, id }).at(0);
}

export function drillAt(db: Database, userId: string, position: PositionKey): Drill | undefined {
  return drillsWhere(db, 'position = :position', { userId, position }).at(0);
}

/** How many of the cards have been answered with their move since then. */
export function countLearnt(
  db: Database,
  userId: string,
  cards: readonly PlainCard[],
  sinceMs: number,
): number {
  const count = db.prepare<[string, string, number], number>(
    `SELECT count(*) FROM json_each(?) CROSS JOIN drills ON position = value ->> 0 AND answer = value ->> 1
     WHERE user_id = ? AND found_at >= ?`,
  );
  const pairs = cards.map(({ position, answer }) => [position, answer]);
  return count.pluck().get(JSON.stringify(pairs), userId, sinceMs) ?? 0;
}

/** The question on the player's screen. */
export function askedDrill(db: Database, userId: string): Drill | undefined {
  return drillsWhere(db, 'is_asked', { userId }).at(0);
}

/** All but the book's, the soonest due first. */
export function deckOf(db: Database, userId: string): Drill[] {
  return drillsWhere(db, "source <> 'book'", { userId });
}

/**
 * Each source that is given has these cards from now on, and no others. A position and its answer keep their
 * schedule, even while no source has them.
 */
export function replaceCards(
  db: Database,
  userId: string,
  bySource: Partial<Record<CardSource, readonly (Card | PlainCard)[]>>,
  nowMs: number,
): void {
  const insert = db.prepare(
    'INSERT OR IGNORE INTO cards (user_id, source, position, moves, answer) VALUES (?, ?, ?, ?, ?)',
  );
  db.transaction(() => {
    for (const [source, cards] of Object.entries(bySource)) {
      db.prepare('DELETE FROM cards WHERE user_id = ? AND source = ?').run(userId, source);
      for (const { position, moves, answer } of cards.map((card) =>
        'line' in card ? withoutBoards(card) : card,
      ))
        insert.run(userId, source, position, JSON.stringify(moves), answer);
    }
    db.prepare('UPDATE drills SET queue = NULL WHERE user_id = ?').run(userId);
    db.prepare(
      `INSERT INTO drills (user_id, position, answer, due_at, queue)
       SELECT :userId, position, answer, :nowMs, shown_queue FROM ${SHOWN_CARDS} WHERE true ORDER BY place
       ON CONFLICT (user_id, position, answer) DO UPDATE SET queue = excluded.queue`,
    ).run({ userId, nowMs });
    db.prepare('DELETE FROM drills WHERE user_id = ? AND queue IS NULL AND answers = 0').run(userId);
  })();
}

export function markAsked(db: Database, userId: string, id: number): void {
  db.prepare(
    'UPDATE drills SET is_asked = (id = :id) WHERE user_id = :userId AND (is_asked OR id = :id)',
  ).run({ id, userId });
}

/** Returns false, and saves nothing, if this asking has been answered already. */
export function saveAnswer(db: Database, { id, answers }: Drill, memory: Memory, nowMs: number): boolean {
  const update = db.prepare(
    `UPDATE drills SET streak = :streak, due_at = :dueAtMs, stability = :stability, difficulty = :difficulty,
       reviewed_at = :reviewedAtMs, first_answered_at = iif(answers = 0, :nowMs, first_answered_at),
       answers = answers + 1, is_asked = 0
     WHERE id = :id AND answers = :answers`,
  );
  return update.run({ ...memory, id, answers, nowMs }).changes > 0;
}

export function markFound(db: Database, { id }: Drill, nowMs: number): void {
  db.prepare('UPDATE drills SET found_at = ? WHERE id = ?').run(nowMs, id);
}

/**
 * A move that was missed in a game is due from then on, unless it has been drilled since.
 * A new card that was there by then goes first.
 */
export function makeDue(db: Database, userId: string, position: PositionKey, missedAtMs: number): void {
  db.prepare(
    `UPDATE drills SET due_at = iif(answers > 0, min(due_at, :missedAtMs), 0)
     WHERE user_id = :userId AND position = :position AND queue NOT NULL AND iif(answers > 0, reviewed_at, due_at) < :missedAtMs`,
  ).run({ userId, position, missedAtMs });
}

export function postpone(db: Database, userId: string, id: number, untilMs: number): void {
  db.prepare('UPDATE drills SET resumes_at = ?, is_asked = 0 WHERE user_id = ? AND id = ?').run(
    untilMs,
    userId,
    id,
  );
}

export function putFirstIfNew(db: Database, userId: string, position: PositionKey): void {
  db.prepare('UPDATE drills SET due_at = 0 WHERE user_id = ? AND position = ? AND answers = 0').run(
    userId,
    position,
  );
}

export function hasCardsFrom(db: Database, userId: string, source: CardSource): boolean {
  return db.prepare('SELECT 1 FROM cards WHERE user_id = ? AND source = ?').get(userId, source) !== undefined;
}
