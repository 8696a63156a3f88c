import { findStockfish } from '../engine/find.js';
import { Engine } from '../engine/uci.js';
import type { Model } from '../model/model.js';
import { moveTreeOf } from '../model/tree/tree.js';
import { extendVetting, VETTING_DEPTH } from '../model/tree/vetting.js';
import type { Settings } from './settings.js';

/** Has Stockfish judge the model's common positions that have no verdict yet. Without it, the model is left as it is. */
export async function withVetting(
  settings: Settings,
  model: Model,
  onProgress: (done: number, all: number) => void,
): Promise<Model> {
  const path = findStockfish(settings.STOCKFISH_PATH);
  if (path === undefined) return model;
  const engine = new Engine(path);
  try {
    const vetting = await extendVetting(
      model.vetting,
      moveTreeOf(model),
      (moves) => engine.evaluate(moves, VETTING_DEPTH, true),
      onProgress,
    );
    return { ...model, vetting };
  } finally {
    engine.close();
  }
}
