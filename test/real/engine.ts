import { join } from 'node:path';
import { StoredEvals } from '../../db/evals.js';
import { openDatabase } from '../../db/open.js';
import { Evaluator } from '../../src/engine/evaluator.js';
import { findEngine } from '../../src/engine/find.js';
import { Engine } from '../../src/engine/uci.js';
import { defaultModel } from '../support/games.js';

/** With `TABIYA_REAL_EVALS` set to a folder, the searches of one run serve the next. */
export function openAnalysis() {
  const folder = process.env.TABIYA_REAL_EVALS;
  const db = openDatabase(folder ? join(folder, 'evals.sqlite') : ':memory:');
  // At its low priority, the engine may wait long for the other test files.
  const engine = new Engine(findEngine(process.env.STOCKFISH_PATH), 600_000);
  const evaluator = new Evaluator([engine], new StoredEvals(db, 1e8), (failure) => {
    throw failure;
  });
  return {
    model: defaultModel,
    evaluator,
    async evalOf(board, depth) {
      await evaluator.evaluate([board], { depth, priority: 'command' });
      return evaluator.stored(board.key(), depth);
    },
    close() {
      evaluator.close();
      db.close();
    },
  };
}
