import type { Move } from '../src/chess/move.js';
import type { OwnedPuzzle } from '../src/coach/club/leaderboard/highlights.js';
import { type Database, inTransaction } from './open.js';

export interface PostedPuzzle extends OwnedPuzzle {
  readonly week: number;
}

/** The latest first. */
export function puzzlesOf(db: Database, guildId: string): PostedPuzzle[] {
  return db
    .prepare<[string], { week: number; userId: string; record: string }>(
      'SELECT week, user_id AS userId, record FROM puzzles WHERE guild_id = ? ORDER BY week DESC',
    )
    .all(guildId)
    .map(({ record, ...row }) => ({ ...row, puzzle: JSON.parse(record) }));
}

/** Enough for everybody's turn to come in a small club. */
const KEPT_WEEKS = 12;

export function savePuzzle(db: Database, guildId: string, { week, userId, puzzle }: PostedPuzzle): void {
  inTransaction(db, () => {
    for (const table of ['puzzles', 'puzzle_answers'])
      db.prepare(`DELETE FROM ${table} WHERE guild_id = ? AND week NOT BETWEEN ? AND ?`).run(
        guildId,
        week - KEPT_WEEKS,
        week - 1,
      );
    db.prepare('INSERT INTO puzzles (guild_id, week, user_id, record) VALUES (?, ?, ?, ?)').run(
      guildId,
      week,
      userId,
      JSON.stringify(puzzle),
    );
  });
}

/** Returns whether it was their first. */
export function savePuzzleAnswer(
  db: Database,
  guildId: string,
  week: number,
  userId: string,
  { move, isRight }: { readonly move: Move; readonly isRight: boolean },
): boolean {
  const insert = db.prepare(
    'INSERT OR IGNORE INTO puzzle_answers (guild_id, week, user_id, is_right, move) VALUES (?, ?, ?, ?, ?)',
  );
  return insert.run(guildId, week, userId, Number(isRight), move).changes > 0;
}

export function solversOf(db: Database, guildId: string, week: number): string[] {
  return db
    .prepare<[string, number], string>(
      'SELECT user_id FROM puzzle_answers WHERE guild_id = ? AND week = ? AND is_right',
    )
    .pluck()
    .all(guildId, week);
}

/** The move of a wrong answer from an earlier release is not known. */
export function puzzleAnswers(
  db: Database,
  guildId: string,
  { week, puzzle }: PostedPuzzle,
): (Move | null)[] {
  return db
    .prepare<[number, string, number], Move | null>(
      'SELECT iif(is_right, ?, move) FROM puzzle_answers WHERE guild_id = ? AND week = ?',
    )
    .pluck()
    .all(puzzle.solution[0], guildId, week);
}
