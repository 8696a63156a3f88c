import { addScaled, dot, solverFor, zeros } from './linear.js';

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** Calls `visit` once for each observation. An outcome may lie between 0 and 1, as a draw does. */
export type Observations = (visit: (features: readonly number[], outcome: number) => void) => void;

const MAX_STEPS = 25;

/** Logistic regression by Newton's method. A slight ridge keeps it finite on thin or separable data. */
export function fitLogistic(width: number, observations: Observations, ridge: number = 1): number[] {
  const weights = new Float64Array(width);
  for (let i = 0; i < MAX_STEPS; i++) {
    const gradient = weights.map((weight) => -ridge * weight);
    const curvature = zeros(width, width);
    for (let j = 0; j < width; j++) curvature[j][j] = ridge;
    observations((features, outcome) => {
      const chance = sigmoid(dot(features, weights));
      for (let j = 0; j < width; j++) {
        gradient[j] += (outcome - chance) * features[j];
        for (let k = 0; k <= j; k++) curvature[j][k] += chance * (1 - chance) * features[j] * features[k];
      }
    });
    const step = solverFor(curvature)(gradient);
    addScaled(weights, 1, step);
    if (step.every((change) => Math.abs(change) < 1e-4)) break;
  }
  return [...weights];
}
