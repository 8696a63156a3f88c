import type { Miss } from '../src/coach/training/homework.js';
import type { Database } from './open.js';

const STUDENT = `SELECT assignments.id AS homework_id, students.id AS student_id, shares_more
  FROM assignments JOIN students USING (guild_id) WHERE assignments.id = :homeworkId AND students.user_id = :userId`;

/** Nothing is kept of a student who has not agreed to show it. */
export function saveMiss(
  db: Database,
  homeworkId: number,
  userId: string,
  { moves, played }: Pick<Miss, 'moves' | 'played'>,
): void {
  db.prepare(
    `INSERT INTO homework_misses (homework_id, student_id, moves, played, times)
     SELECT homework_id, student_id, :moves, :played, 1 FROM (${STUDENT}) WHERE shares_more
     ON CONFLICT DO UPDATE SET times = times + 1`,
  ).run({ homeworkId, userId, moves: JSON.stringify(moves), played });
}

export function missesOf(db: Database, homeworkId: number, studentId: number): Miss[] {
  return db
    .prepare<[number, number], Omit<Miss, 'moves'> & { moves: string }>(
      'SELECT moves, played, times FROM homework_misses WHERE homework_id = ? AND student_id = ? ORDER BY rowid',
    )
    .all(homeworkId, studentId)
    .map((row) => ({ ...row, moves: JSON.parse(row.moves) }));
}

/** Returns whether it was their first. */
export function savePlayedGame(db: Database, homeworkId: number, userId: string): boolean {
  const insert = db.prepare(
    `INSERT OR IGNORE INTO homework_games (homework_id, student_id) SELECT homework_id, student_id FROM (${STUDENT})`,
  );
  return insert.run({ homeworkId, userId }).changes > 0;
}

export function hasPlayedGame(db: Database, homeworkId: number, userId: string): boolean {
  const played = db.prepare(`SELECT 1 FROM homework_games JOIN (${STUDENT}) USING (homework_id, student_id)`);
  return played.get({ homeworkId, userId }) !== undefined;
}
