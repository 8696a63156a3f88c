import type { PositionKey } from '../src/chess/board.js';
import { lineOf } from '../src/chess/line.js';
import type { Move } from '../src/chess/move.js';
import type { Activity } from '../src/coach/training/assignment.js';
import type { Drill, Scheduled } from '../src/coach/training/deck.js';
import { NEW_ROUND, type Round } from '../src/coach/training/round.js';
import type { Memory } from '../src/coach/training/spacing.js';
import { cardAt } from './cards.js';
import { type Database, inTransaction } from './open.js';

const SCHEDULE =
  'drills.id AS id, position, answers, streak, due_at AS dueAtMs, first_answered_at AS firstAnsweredAtMs, resumes_at AS resumesAtMs, queue';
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

function drillWhere(
  db: Database,
  userId: string,
  condition: string,
  ...values: readonly number[]
): Drill | undefined {
  const row = db
    .prepare<unknown[], Omit<Drill, 'line' | 'source'>>(
      `SELECT ${SCHEDULE}, stability, difficulty, reviewed_at AS reviewedAtMs, answer AS move FROM drills
       WHERE user_id = ? AND queue NOT NULL AND ${condition}`,
    )
    .get(userId, ...values);
  const card = row && cardAt(db, userId, row.position);
  return card && { ...row, source: card.source, line: lineOf(card.moves) };
}

export function drillWithId(db: Database, userId: string, id: number): Drill | undefined {
  return drillWhere(db, userId, 'id = ?', id);
}

export function drillAt(db: Database, userId: string, position: PositionKey): Drill | undefined {
  return drillWhere(db, userId, 'position = ?', position);
}

/** The question on the player's screen. */
export function askedDrill(db: Database, userId: string): Drill | undefined {
  return drillWhere(db, userId, 'is_asked');
}

/** The move that each answered card's schedule is about. */
export function scheduledMoves(db: Database, userId: string): Map<PositionKey, Move> {
  const select = db.prepare<[string], [PositionKey, Move]>(
    'SELECT position, answer FROM drills WHERE user_id = ? AND answers > 0 AND queue NOT NULL',
  );
  return new Map(select.raw().all(userId));
}

/** Returns the way to put a move's schedule in the deck, in place of the position's present one, which is kept. */
export function moveScheduler(
  db: Database,
  userId: string,
  nowMs: number,
): (position: PositionKey, move: Move) => void {
  const select = db.prepare<
    [string, number],
    { id: number; move: Move; answers: number; queue: string | null }
  >('SELECT id, answer AS move, answers, queue FROM drills WHERE user_id = ? AND position = ?');
  return (position: PositionKey, move: Move): void => {
    const schedules = select.all(userId, position);
    const present = schedules.find(({ queue }) => queue !== null);
    if (!present || present.move === move) return;
    const { id, answers, queue } = present;
    if (answers === 0 && !schedules.some((each) => each.move === move))
      return void db.prepare('UPDATE drills SET answer = ? WHERE id = ?').run(move, id);
    inTransaction(db, () => {
      db.prepare(
        answers > 0
          ? 'UPDATE drills SET queue = NULL, is_asked = 0 WHERE id = ?'
          : 'DELETE FROM drills WHERE id = ?',
      ).run(id);
      db.prepare(
        `INSERT INTO drills (user_id, position, answer, due_at, queue) VALUES (?, ?, ?, ?, ?)
         ON CONFLICT (user_id, position, answer) DO UPDATE SET queue = excluded.queue`,
      ).run(userId, position, move, nowMs, queue);
    });
  };
}

export function foundTimes(db: Database, userId: string): Activity['foundAtMs'] {
  const select = db
    .prepare<[string, number, number], number>(
      'SELECT found_at FROM drills WHERE user_id = ? AND position = ? AND answer = ?',
    )
    .pluck();
  return (position, move) => select.get(userId, position, move) ?? 0;
}

export function markAsked(db: Database, userId: string, id: number): void {
  inTransaction(db, () => {
    db.prepare('UPDATE drills SET is_asked = 0 WHERE user_id = ? AND is_asked').run(userId);
    db.prepare('UPDATE drills SET is_asked = 1 WHERE user_id = ? AND id = ?').run(userId, id);
  });
}

export function saveAnswer(
  db: Database,
  { id }: Drill,
  memory: Memory,
  nowMs: number,
  isFound: boolean,
): void {
  db.prepare(
    `UPDATE drills SET streak = :streak, due_at = :dueAtMs, stability = :stability, difficulty = :difficulty,
       reviewed_at = :reviewedAtMs, first_answered_at = iif(answers = 0, :nowMs, first_answered_at),
       found_at = iif(:isFound, :nowMs, found_at), answers = answers + 1, is_asked = 0
     WHERE id = :id`,
  ).run({ ...memory, id, nowMs, isFound: Number(isFound) });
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

export function roundOf(db: Database, userId: string): Round {
  const row = db
    .prepare<[string], { asked: number; missed: string; pending: string }>(
      'SELECT asked, missed, pending FROM rounds WHERE user_id = ?',
    )
    .get(userId);
  return row
    ? { asked: row.asked, missed: JSON.parse(row.missed), pending: JSON.parse(row.pending) }
    : NEW_ROUND;
}

export function saveRound(db: Database, userId: string, { asked, missed, pending }: Round): void {
  db.prepare('INSERT OR REPLACE INTO rounds (user_id, asked, missed, pending) VALUES (?, ?, ?, ?)').run(
    userId,
    asked,
    JSON.stringify(missed),
    JSON.stringify(pending),
  );
}
