import type { Board } from '../../chess/board.js';
import { type Centipawns, JUDGING_DEPTH } from '../../chess/evaluation.js';
import { findEngine } from '../../engine/find.js';
import { Engine } from '../../engine/uci.js';
import type { Model } from '../../model/model.js';
import { moveTreeOf } from '../../model/tree/tree.js';
import { commonBoards, extendVetting, NO_VETTING, namedBoards } from '../../model/tree/vetting.js';
import type { Settings } from '../runtime/settings.js';

/** A refresh runs at the lowest priority, so on a busy machine one position can take minutes. */
const PATIENCE_MS = 10 * 60_000;

/** Has the engine evaluate the common and the named positions that the model lacks. Without one, the model stays. */
export async function withVetting(
  settings: Settings,
  model: Model,
  onProgress: (done: number, all: number) => void,
): Promise<Model> {
  const program = findEngine(settings.STOCKFISH_PATH);
  if (!program) return model;
  const engine = new Engine(program, PATIENCE_MS);
  const evaluate = async (board: Board, done: number, all: number): Promise<Centipawns> => {
    onProgress(done, all);
    return (await engine.search(board, JUDGING_DEPTH, true)).centipawns;
  };
  try {
    return {
      ...model,
      vetting: await extendVetting(model.vetting, commonBoards(moveTreeOf(model)), evaluate),
      bookVetting: await extendVetting(model.bookVetting ?? NO_VETTING, namedBoards(), evaluate),
    };
  } finally {
    engine.close();
  }
}
