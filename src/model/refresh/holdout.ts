import { isFailure } from '../../base/problem.js';
import { COLOURS } from '../../chess/colour.js';
import { type Game, playerId } from '../../games/game.js';
import type { GameBatches } from '../../games/read.js';
import { hashText } from '../../stats/random.js';
import { fitModel } from '../build/fit.js';
import { Corpus } from '../corpus/corpus.js';
import { DEFAULT_FILTERS } from '../corpus/filters.js';
import { evaluateModel } from '../eval/evaluate.js';
import { moveScores } from '../eval/moves.js';
import { type Model, PART_NAMES } from '../model.js';
import { type ScoredModel, selectParts, type Verdict } from './selectParts.js';

const HELD_OUT_SEED = 3;
const HELD_OUT_ONE_IN = 8;
/** About four minutes of one core. A count, unlike a deadline, gives the same model on every machine. */
const MOVE_POSITIONS = 3_000_000;

/** The same players in every refresh, so that no refreshed part has ever seen them. */
function isHeldOut(name: string | undefined): boolean {
  return name !== undefined && hashText(playerId(name), HELD_OUT_SEED) % HELD_OUT_ONE_IN === 0;
}

function hasHeldOutPlayer({ players }: Game): boolean {
  return COLOURS.some((colour) => isHeldOut(players[colour].name));
}

/** New games, split into those that fit a candidate and those that judge it. */
export class Holdout {
  private readonly training: Corpus = new Corpus();
  private readonly heldOut: Corpus = new Corpus(DEFAULT_FILTERS.maxGames / 4);

  constructor(private readonly movePositions: number = MOVE_POSITIONS) {}

  async read(name: string, batches: GameBatches | Iterable<Game[]>): Promise<void> {
    const { heldOut } = this;
    async function* trainingGames(): GameBatches {
      for await (const games of batches) {
        heldOut.add(name, games.filter(hasHeldOutPlayer));
        yield games.filter((game) => !hasHeldOutPlayer(game));
      }
    }
    await this.training.read(name, trainingGames());
  }

  async judge(active: Model): Promise<{ model: Model; verdicts: Verdict[] }> {
    try {
      const moveFit = { positions: this.movePositions, from: active.moves };
      const candidate = await fitModel(this.training, DEFAULT_FILTERS, undefined, moveFit);
      const scoredModel = (model: Model): ScoredModel => {
        const evaluation = evaluateModel(model, this.heldOut, DEFAULT_FILTERS, isHeldOut);
        const ofMoves = candidate.moves ? moveScores(model.moves, this.heldOut.games.table()) : [];
        return { model, evaluation: { ...evaluation, scores: [...evaluation.scores, ...ofMoves] } };
      };
      return selectParts(scoredModel(active), scoredModel(candidate), this.heldOut.clocks.model());
    } catch (error) {
      if (!isFailure(error, 'tooLittleToFit')) throw error;
      return {
        model: active,
        verdicts: PART_NAMES.map((part) => ({ part, outcome: 'too little data', measure: 'none' })),
      };
    }
  }
}
