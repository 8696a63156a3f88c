/** Rows of a matrix. */
export type Matrix = Float64Array[];

export function zeros(rows: number, columns: number): Matrix {
  return Array.from({ length: rows }, () => new Float64Array(columns));
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>, length: number = a.length): number {
  let total = 0;
  for (let i = 0; i < length; i++) total += a[i] * b[i];
  return total;
}

export function addScaled(into: Float64Array, scale: number, from: Float64Array): void {
  for (let i = 0; i < into.length; i++) into[i] += scale * from[i];
}

/** Factors a symmetric positive definite A (Cholesky), and returns the solver of A x = b. */
export function solverFor(a: Matrix): (b: Float64Array) => Float64Array {
  const size = a.length;
  const lower = zeros(size, size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const rest = a[i][j] - dot(lower[i], lower[j], j);
      lower[i][j] = i === j ? Math.sqrt(rest) : rest / lower[j][j];
    }
  }
  return (b: Float64Array): Float64Array => {
    const x = b.slice();
    for (let i = 0; i < size; i++) x[i] = (x[i] - dot(lower[i], x, i)) / lower[i][i];
    for (let i = size - 1; i >= 0; i--) {
      const row = lower[i];
      const value = x[i] / row[i];
      x[i] = value;
      for (let j = 0; j < i; j++) x[j] -= value * row[j];
    }
    return x;
  };
}

/** Solves A x = b for a symmetric positive definite A that is known only by its products. */
export function conjugateGradient(
  times: (x: Float64Array) => Float64Array,
  b: Float64Array,
  steps: number,
): Float64Array {
  const x = new Float64Array(b.length);
  const residual = b.slice();
  let direction = b.slice();
  let error = dot(b, b);
  const goal = error * 1e-8;
  for (let step = 0; step < steps && error > goal; step++) {
    const product = times(direction);
    const length = error / dot(direction, product);
    addScaled(x, length, direction);
    addScaled(residual, -length, product);
    const previous = error;
    error = dot(residual, residual);
    direction = direction.map((value, i) => residual[i] + (error / previous) * value);
  }
  return x;
}
