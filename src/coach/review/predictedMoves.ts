import type { ByColour } from '../../chess/colour.js';
import { makePly, type Ply } from '../../chess/line.js';
import { type HumanModel, type HumanPlayer, humanMoves } from '../player/humanMoves.js';

/** A move of a game, beside the one that people at its player's rating would most often make. */
export interface PredictedMove {
  readonly played: Ply;
  readonly probability: number;
  readonly likeliest: Ply;
  readonly likeliestProbability: number;
}

const PREDICTED_PLIES = 40;

export function predictedMoves(
  model: HumanModel,
  players: ByColour<HumanPlayer>,
  plies: readonly Ply[],
): PredictedMove[] {
  const moves = plies.map(({ move }) => move);
  return plies.slice(0, PREDICTED_PLIES).map((played, ply) => {
    const { before: board, index } = played;
    const shares = humanMoves(model, players[board.colourToMove], { board, lastMoves: moves.slice(0, ply) });
    return {
      played,
      probability: shares.find(({ move }) => move === played.move)?.share ?? 0,
      likeliest: makePly(board, index, shares[0].move),
      likeliestProbability: shares[0].share,
    };
  });
}
