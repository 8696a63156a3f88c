import type { PositionKey } from '../src/chess/board.js';
import { lineOf, nextPly } from '../src/chess/line.js';
import type { Move } from '../src/chess/move.js';
import { CARD_SOURCES, type Drill, type Scheduled, type StoredCard } from '../src/coach/training/deck.js';
import type { Memory } from '../src/coach/training/spacing.js';
import { movesBefore, SOURCE_ORDER } from './cards.js';
import { type Database, inTransaction } from './open.js';

type Row = Omit<Drill, 'line' | 'answer'> & {
  readonly moves: string;
  readonly previous: PositionKey | null;
  readonly answer: Move;
};

const SCHEDULE =
  'drills.id AS id, position, answers, due_at AS dueAtMs, first_answered_at AS firstAnsweredAtMs, resumes_at AS resumesAtMs, queue';
/** Far more than a day takes, with those that were skipped. */
const NEW_CARDS_A_QUEUE = 200;

/**
 * All that have been answered, those `wanted`, and the next new ones, in the order in which they were added.
 * A book has thousands more, which no drill would reach today.
 */
export function scheduleOf(db: Database, userId: string, wanted: readonly PositionKey[] = []): Scheduled[] {
  return db
    .prepare<[object], Scheduled>(
      `SELECT ${SCHEDULE} FROM drills WHERE queue NOT NULL AND id IN (
         SELECT id FROM drills WHERE user_id = :userId AND answers > 0
         UNION SELECT drills.id FROM json_each(:wanted) CROSS JOIN drills ON user_id = :userId AND position = value
         UNION SELECT new.id FROM (SELECT DISTINCT queue FROM drills WHERE user_id = :userId AND answers = 0) AS queues
           CROSS JOIN drills AS new ON new.id IN (
             SELECT id FROM drills WHERE user_id = :userId AND answers = 0 AND queue = queues.queue
             ORDER BY due_at, id LIMIT ${NEW_CARDS_A_QUEUE}
           )
       ) ORDER BY id`,
    )
    .all({ userId, wanted: JSON.stringify(wanted) });
}

export function deckSize(db: Database, userId: string): number {
  return (
    db.prepare<[string], number>('SELECT count(queue) FROM drills WHERE user_id = ?').pluck().get(userId) ?? 0
  );
}

/** `from` is the two tables, with the one that has an index for the condition first. */
function drillsWhere(
  db: Database,
  condition: string,
  values: { readonly userId: string; readonly [name: string]: string | number },
  from: string = 'drills CROSS JOIN cards',
): Drill[] {
  return db
    .prepare<[object], Row>(
      `SELECT ${SCHEDULE}, streak, stability, difficulty, reviewed_at AS reviewedAtMs,
         source, moves, previous, answer, min(sources.key)
       FROM ${from} USING (user_id, position, answer) CROSS JOIN ${SOURCE_ORDER}
       WHERE user_id = :userId AND queue NOT NULL AND ${condition} GROUP BY +position ORDER BY due_at, drills.id`,
    )
    .all(values)
    .map(({ moves, previous, ...row }) => {
      const line = lineOf(
        movesBefore(db, values.userId, { moves: JSON.parse(moves), previous: previous ?? undefined }),
      );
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
  cards: readonly StoredCard[],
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
  const sources = CARD_SOURCES.filter((source) => source !== 'book').map((source) => `'${source}'`);
  return drillsWhere(
    db,
    `source IN (${sources})`,
    { userId },
    'cards INDEXED BY cards_by_source CROSS JOIN drills',
  );
}

export function markAsked(db: Database, userId: string, id: number): void {
  inTransaction(db, () => {
    db.prepare('UPDATE drills SET is_asked = 0 WHERE user_id = ? AND is_asked').run(userId);
    db.prepare('UPDATE drills SET is_asked = 1 WHERE user_id = ? AND id = ?').run(userId, id);
  });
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
  db.prepare('UPDATE drills SET due_at = 0 WHERE user_id = ? AND position = ? AND +answers = 0').run(
    userId,
    position,
  );
}

/** Of the cards that were added at that moment, these come first, and in this order. */
export function orderNewCards(
  db: Database,
  userId: string,
  positions: readonly PositionKey[],
  addedAtMs: number,
): void {
  const update = db.prepare(
    'UPDATE drills SET due_at = ? WHERE user_id = ? AND position = ? AND +answers = 0 AND due_at = ?',
  );
  inTransaction(db, () => {
    for (const [place, position] of positions.entries())
      update.run(addedAtMs - positions.length + place, userId, position, addedAtMs);
  });
}
