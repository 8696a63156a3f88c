import type { PositionKey } from '../src/chess/board.js';
import { moverAt } from '../src/chess/colour.js';
import { boardAfter } from '../src/chess/fen.js';
import type { Move } from '../src/chess/move.js';
import type { ExerciseResult } from '../src/coach/exercises/difficulty.js';
import { type Exercise, openingMoves, type StoredExercise } from '../src/coach/exercises/exercise.js';
import { type Database, inTransaction } from './open.js';

interface Row {
  id: number;
  record: string;
}

/** About 30 MB. Past that, the oldest go. */
const MOST_EXERCISES = 100_000;
const MOST_OFFERED = 200;

function toExercise({ id, record }: Row): StoredExercise {
  return { ...JSON.parse(record), id };
}

/** Those from a game are that member's, and the others are everybody's. */
export function saveExercises(db: Database, userId: string, exercises: readonly Exercise[]): void {
  const insert = db.prepare(
    'INSERT OR IGNORE INTO exercises (user_id, position, opening, record) VALUES (?, ?, ?, ?)',
  );
  inTransaction(db, () => {
    for (const exercise of exercises) {
      const { moves, isFromGame } = exercise;
      const opening = openingMoves(moverAt(moves.length), moves).join();
      insert.run(isFromGame ? userId : '', boardAfter(moves).key(), opening, JSON.stringify(exercise));
    }
    db.prepare('DELETE FROM exercises WHERE id <= (SELECT max(id) FROM exercises) - ?').run(MOST_EXERCISES);
  });
}

export function forgetOwnExercises(db: Database, userId: string): void {
  db.prepare('DELETE FROM exercises WHERE user_id = ?').run(userId);
}

export function exerciseWithId(db: Database, id: number): StoredExercise | undefined {
  const row = db.prepare<[number], Row>('SELECT id, record FROM exercises WHERE id = ?').get(id);
  return row && toExercise(row);
}

/** The newest of the member's own, and of those in these openings. Without openings, in any. */
export function unansweredExercises(
  db: Database,
  userId: string,
  openings: readonly (readonly Move[])[],
): StoredExercise[] {
  return db
    .prepare<[object], Row>(
      `SELECT id, record FROM exercises
       WHERE (user_id = :userId OR user_id = '' AND (:openings = '[]' OR opening IN (SELECT value FROM json_each(:openings))))
         AND position NOT IN (SELECT position FROM exercise_answers WHERE user_id = :userId)
       ORDER BY id DESC LIMIT ${MOST_OFFERED}`,
    )
    .all({ userId, openings: JSON.stringify([...new Set(openings.map((moves) => moves.join()))]) })
    .map(toExercise);
}

export function hasExerciseAt(db: Database, userId: string, position: PositionKey): boolean {
  return (
    db.prepare("SELECT 1 FROM exercises WHERE position = ? AND user_id IN ('', ?)").get(position, userId) !==
    undefined
  );
}

/** Only the first try counts. */
export function saveExerciseAnswer(
  db: Database,
  userId: string,
  { moves, rating }: Exercise,
  isRight: boolean,
  nowMs: number,
): void {
  db.prepare(
    'INSERT OR IGNORE INTO exercise_answers (user_id, position, answered_at, rating, is_right) VALUES (?, ?, ?, ?, ?)',
  ).run(userId, boardAfter(moves).key(), nowMs, rating, Number(isRight));
}

/** The oldest first. */
export function exerciseResults(
  db: Database,
  userId: string,
): (ExerciseResult & { readonly answeredAtMs: number })[] {
  return db
    .prepare<[string], [number, number, number]>(
      'SELECT rating, is_right, answered_at FROM exercise_answers WHERE user_id = ? ORDER BY answered_at',
    )
    .raw()
    .all(userId)
    .map(([rating, isRight, answeredAtMs]) => ({ rating, isRight: isRight === 1, answeredAtMs }));
}

export function exercisesSince(db: Database, userId: string, sinceMs: number): number {
  const count = db.prepare<[string, number], number>(
    'SELECT count(*) FROM exercise_answers WHERE user_id = ? AND answered_at >= ?',
  );
  return count.pluck().get(userId, sinceMs) ?? 0;
}

export function orderExercises(db: Database, userId: string): void {
  db.prepare('INSERT OR IGNORE INTO exercise_orders (user_id) VALUES (?)').run(userId);
}

/** The oldest order, which is struck off. */
export function takeExerciseOrder(db: Database): string | undefined {
  return db
    .prepare<[], string>(
      'DELETE FROM exercise_orders WHERE rowid = (SELECT min(rowid) FROM exercise_orders) RETURNING user_id',
    )
    .pluck()
    .get();
}
