import { numberedMove } from '../chess/notation.js';
import type { PredictedMove } from '../coach/review/predictedMoves.js';
import { percent } from './words.js';

export function predictedRow({
  played,
  probability,
  likeliest,
  likeliestProbability,
}: PredictedMove): string {
  const row = `${numberedMove(played).padEnd(12)}${percent(probability).padStart(4)}`;
  return likeliest.move === played.move
    ? row
    : `${row}   likeliest: ${likeliest.san}, ${percent(likeliestProbability)}`;
}
