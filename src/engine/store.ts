import type { PositionKey } from '../chess/board.js';
import type { PositionEval } from '../chess/evaluation.js';

/** One eval for each position and depth. */
export interface EvalStore {
  get(position: PositionKey, depth: number): PositionEval | undefined;
  set(position: PositionKey, found: PositionEval): void;
}

/** For work that leaves nothing on the disk. */
export function storeInMemory(): EvalStore {
  const evals = new Map<string, PositionEval>();
  return {
    get: (position, depth) => evals.get(`${position} ${depth}`),
    set: (position, found) => void evals.set(`${position} ${found.depth}`, found),
  };
}
