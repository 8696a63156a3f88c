import { findStockfish } from '../engine/find.js';
import { Engine } from '../engine/uci.js';
import type { Model } from '../model/model.js';
import { moveTreeOf } from '../model/tree/tree.js';
import {
  extendBookVetting,
  extendVetting,
  type Judge,
  NO_VETTING,
  VETTING_DEPTH,
} from '../model/tree/vetting.js';
import type { Settings } from './settings.js';

/** The engine runs at the lowest priority, so on a busy machine one position can take minutes. */
const PATIENCE_MS = 10 * 60_000;

/** Has Stockfish judge the common and the named positions that have no verdict yet. Without it, the model stays. */
export async function withVetting(
  settings: Settings,
  model: Model,
  onProgress: (done: number, all: number) => void,
): Promise<Model> {
  const path = findStockfish(settings.STOCKFISH_PATH);
  if (path === undefined) return model;
  const engine = new Engine(path, PATIENCE_MS);
  try {
    const judge: Judge = {
      evaluate: (position) => engine.evaluate(position, VETTING_DEPTH, true),
      onProgress,
    };
    return {
      ...model,
      vetting: await extendVetting(model.vetting, moveTreeOf(model), judge),
      bookVetting: await extendBookVetting(model.bookVetting ?? NO_VETTING, judge),
    };
  } finally {
    engine.close();
  }
}
