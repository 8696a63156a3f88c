import type { Game } from '../src/games/game.js';
import type { Database } from './open.js';

export function storedEvals(db: Database, { site, id }: Game): number[] | undefined {
  const json = db
    .prepare<unknown[], string>('SELECT evals FROM evaluations WHERE site = ? AND game_id = ?')
    .pluck()
    .get(site, id);
  return json === undefined ? undefined : JSON.parse(json);
}

/** Only beside a stored game, so that they go when it does. */
export function saveEvals(db: Database, { site, id }: Game, evals: readonly number[]): void {
  db.prepare(
    'INSERT OR IGNORE INTO evaluations (site, game_id, evals) SELECT site, id, ? FROM games WHERE site = ? AND id = ?',
  ).run(JSON.stringify(evals), site, id);
}
