import { availableParallelism, totalmem } from 'node:os';
import { Evaluator } from '../../engine/evaluator.js';
import { findEngine } from '../../engine/find.js';
import type { EvalStore } from '../../engine/store.js';
import { Engine } from '../../engine/uci.js';
import { clamp } from '../../stats/describe.js';
import { range } from '../../stats/group.js';
import type { Log } from './log.js';
import type { Settings } from './settings.js';

/** Stockfish takes about 150 MB, and the bot up to 500. */
const BYTES = { bot: 1e9, engine: 5e8 };
const MOST_ENGINES = 4;

/** One core is left for the bot itself. */
export function defaultEngineCount(cores: number, memoryBytes: number): number {
  return clamp(Math.min(cores - 1, Math.floor((memoryBytes - BYTES.bot) / BYTES.engine)), 1, MOST_ENGINES);
}

export function openEvaluator(
  { STOCKFISH_PATH, ENGINE_COUNT }: Settings,
  store: EvalStore,
  log: Log,
): Evaluator {
  const program = findEngine(STOCKFISH_PATH);
  // A container's limit, where it has one.
  const memoryBytes = Math.min(totalmem(), process.constrainedMemory() || totalmem());
  const count = ENGINE_COUNT ?? defaultEngineCount(availableParallelism(), memoryBytes);
  return new Evaluator(program ? range(count).map(() => new Engine(program)) : [], store, (failure) =>
    log.warn({ err: failure }, 'the engine does not answer, and is left alone for five minutes'),
  );
}
