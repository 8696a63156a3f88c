import { Matrix, solve } from 'ml-matrix';
import { softmax } from '../../src/coach/prep/prediction.js';

const STEPS = 8;
const RIDGE = 1;

/** Newton's method for a conditional logit. Each choice has its `moves`, with their features, and the one `made`. */
export function fitLogit(choices) {
  const size = choices[0].moves[0].values.length;
  let weights = new Array(size).fill(0);
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight) => -RIDGE * weight);
    const curvature = Matrix.eye(size).mul(RIDGE).to2DArray();
    for (const { moves, made } of choices) {
      const chances = softmax(moves, weights);
      const means = weights.map((_, i) =>
        moves.reduce((all, { values }, m) => all + chances[m] * values[i], 0),
      );
      for (const [m, { move, values }] of moves.entries()) {
        for (let i = 0; i < size; i++) {
          if (move === made) gradient[i] += values[i] - means[i];
          for (let j = 0; j < size; j++)
            curvature[i][j] += chances[m] * (values[i] - means[i]) * (values[j] - means[j]);
        }
      }
    }
    const change = solve(curvature, Matrix.columnVector(gradient)).to1DArray();
    // A whole first step from zero overshoots.
    weights = weights.map((weight, i) => weight + (step < 3 ? 0.3 : 1) * change[i]);
  }
  return weights;
}
