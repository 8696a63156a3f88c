import { boardAfter } from '../src/chess/fen.js';
import type { Exercise } from '../src/coach/drill/exercises.js';
import type { Memory } from '../src/coach/drill/spacing.js';
import type { Database } from './open.js';

/** An exercise in a player's deck. */
export interface Drill extends Memory {
  readonly id: number;
  readonly exercise: Exercise;
  readonly answers: number;
  readonly isAsked: boolean;
}

interface Row {
  id: number;
  exercise: string;
  streak: number;
  answers: number;
  due_at: number;
  is_asked: number;
}

/** The soonest due first. */
export function deckOf(db: Database, userId: string): Drill[] {
  return db
    .prepare<[string], Row>('SELECT * FROM drills WHERE user_id = ? ORDER BY due_at, id')
    .all(userId)
    .map((row) => ({
      id: row.id,
      exercise: JSON.parse(row.exercise),
      streak: row.streak,
      answers: row.answers,
      dueAtMs: row.due_at,
      isAsked: row.is_asked === 1,
    }));
}

/**
 * The deck becomes these exercises, and one that it held with the same answer keeps its schedule.
 * A weak position that has been practised stays, though this week's games no longer single it out.
 */
export function replaceDeck(
  db: Database,
  userId: string,
  exercises: readonly Exercise[],
  nowMs: number,
): void {
  const rows = exercises.map((exercise) => ({ position: boardAfter(exercise.path).key(), exercise }));
  const upsert = db.prepare(
    `INSERT INTO drills (user_id, position, exercise, due_at) VALUES (?, ?, ?, ?)
     ON CONFLICT (user_id, position) DO UPDATE SET exercise = excluded.exercise`,
  );
  db.transaction(() => {
    db.prepare(
      `WITH wanted AS (SELECT value ->> 'position' AS position, value ->> '$.exercise.answer' AS answer FROM json_each(:rows))
       DELETE FROM drills WHERE user_id = :userId AND (position, exercise ->> 'answer') NOT IN wanted
         AND (answers = 0 OR exercise ->> 'source' = 'goal' OR position IN (SELECT position FROM wanted))`,
    ).run({ userId, rows: JSON.stringify(rows) });
    for (const { position, exercise } of rows) upsert.run(userId, position, JSON.stringify(exercise), nowMs);
  })();
}

export function markAsked(db: Database, userId: string, id: number): void {
  db.prepare('UPDATE drills SET is_asked = (id = ?) WHERE user_id = ?').run(id, userId);
}

export function saveAnswer(db: Database, id: number, { streak, dueAtMs }: Memory): void {
  db.prepare(
    'UPDATE drills SET streak = ?, due_at = ?, answers = answers + 1, is_asked = 0 WHERE id = ?',
  ).run(streak, dueAtMs, id);
}
