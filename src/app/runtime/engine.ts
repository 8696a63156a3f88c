import { Evaluator } from '../../engine/evaluator.js';
import { findEngine } from '../../engine/find.js';
import type { EvalStore } from '../../engine/store.js';
import { Engine } from '../../engine/uci.js';
import type { Log } from './log.js';
import type { Settings } from './settings.js';

export function openEvaluator({ STOCKFISH_PATH }: Settings, store: EvalStore, log: Log): Evaluator {
  const program = findEngine(STOCKFISH_PATH);
  return new Evaluator(program && new Engine(program), store, (failure) =>
    log.warn({ err: failure }, 'the engine does not answer, and is left alone for five minutes'),
  );
}
