import { addScaled, solverFor, zeros } from './linear.js';

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** Rows of features, each with an outcome. That may lie between 0 and 1, as a draw does. */
export class Observations {
  size: number = 0;
  readonly features: Float64Array;
  readonly outcomes: Float64Array;

  constructor(
    readonly width: number,
    capacity: number,
  ) {
    this.features = new Float64Array(width * capacity);
    this.outcomes = new Float64Array(capacity);
  }

  add(features: ArrayLike<number>, outcome: number): void {
    this.features.set(features, this.width * this.size);
    this.outcomes[this.size++] = outcome;
  }
}

const MAX_STEPS = 25;

/** Logistic regression by Newton's method. A slight ridge keeps it finite on thin or separable data. */
export function fitLogistic({ width, size, features, outcomes }: Observations, ridge: number = 1): number[] {
  const weights = new Float64Array(width);
  for (let i = 0; i < MAX_STEPS; i++) {
    const gradient = weights.map((weight) => -ridge * weight);
    const curvature = zeros(width, width);
    for (let j = 0; j < width; j++) curvature[j][j] = ridge;
    for (let row = 0, at = 0; row < size; row++, at += width) {
      let logit = 0;
      for (let j = 0; j < width; j++) logit += features[at + j] * weights[j];
      const chance = sigmoid(logit);
      for (let j = 0; j < width; j++) {
        const sums = curvature[j];
        const spread = chance * (1 - chance) * features[at + j];
        gradient[j] += (outcomes[row] - chance) * features[at + j];
        for (let k = 0; k <= j; k++) sums[k] += spread * features[at + k];
      }
    }
    const step = solverFor(curvature)(gradient);
    addScaled(weights, 1, step);
    if (step.every((change) => Math.abs(change) < 1e-4)) break;
  }
  return [...weights];
}
