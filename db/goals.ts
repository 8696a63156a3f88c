import type { Colour } from '../src/chess/colour.js';
import { lineOf, movesOf } from '../src/chess/line.js';
import type { Goal } from '../src/coach/training/goal.js';
import type { Database } from './open.js';

interface Row {
  colour: Colour;
  moves: string;
  branch_ply: number;
  set_at: number;
  is_shared: number;
}

export function goalOf(db: Database, userId: string): Goal | undefined {
  const row = db.prepare<[string], Row>('SELECT * FROM goals WHERE user_id = ?').get(userId);
  return (
    row && {
      colour: row.colour,
      line: lineOf(JSON.parse(row.moves)),
      branchPly: row.branch_ply,
      setAtMs: row.set_at,
      isShared: row.is_shared === 1,
    }
  );
}

export function saveGoal(db: Database, userId: string, goal: Goal): void {
  db.prepare(
    'INSERT OR REPLACE INTO goals (user_id, colour, moves, branch_ply, set_at, is_shared) VALUES (?, ?, ?, ?, ?, ?)',
  ).run(
    userId,
    goal.colour,
    JSON.stringify(movesOf(goal.line)),
    goal.branchPly,
    goal.setAtMs,
    Number(goal.isShared),
  );
}

export function deleteGoal(db: Database, userId: string): void {
  db.prepare('DELETE FROM goals WHERE user_id = ?').run(userId);
}
