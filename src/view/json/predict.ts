import type { ByColour } from '../../chess/colour.js';
import type { HumanPlayer } from '../../coach/player/humanMoves.js';
import type { PredictedMove } from '../../coach/review/predictedMoves.js';

/** Never 0, whose logarithm a script could not take. */
function significant(probability: number): number {
  return Number(probability.toPrecision(4));
}

/** The lists have an entry for each ply. */
export function predictedJson(
  { white, black }: ByColour<HumanPlayer>,
  moves: readonly PredictedMove[],
): object {
  return {
    ratings: { white: white.rating, black: black.rating },
    speed: white.speed ?? null,
    moves: moves.map(({ played }) => played.san),
    probability: moves.map(({ probability }) => significant(probability)),
    likeliest: moves.map(({ likeliest }) => likeliest.san),
    likeliestProbability: moves.map(({ likeliestProbability }) => significant(likeliestProbability)),
  };
}
