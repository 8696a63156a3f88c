/** Rows of a matrix. */
export type Matrix = Float64Array[];

export function zeros(rows: number, columns: number): Matrix {
  return Array.from({ length: rows }, () => new Float64Array(columns));
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function addScaled(into: Float64Array, scale: number, from: Float64Array): void {
  for (let i = 0; i < into.length; i++) into[i] += scale * from[i];
}

/** `dot` over a stretch, for the inner loops: it sees one kind of array, and keeps four sums going at once. */
function stretchDot(a: Float64Array, b: Float64Array, start: number, end: number): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let i = start;
  for (; i + 3 < end; i += 4) {
    first += a[i] * b[i];
    second += a[i + 1] * b[i + 1];
    third += a[i + 2] * b[i + 2];
    fourth += a[i + 3] * b[i + 3];
  }
  for (; i < end; i++) first += a[i] * b[i];
  return first + second + third + fourth;
}

/** Factors a symmetric positive definite A (Cholesky), and returns the solver of A x = b. */
export function solverFor(a: Matrix): (b: Float64Array) => Float64Array {
  const size = a.length;
  // L below the diagonal and its transpose above, so that both sweeps run along rows.
  const factor = zeros(size, size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const rest = a[i][j] - stretchDot(factor[i], factor[j], 0, j);
      factor[i][j] = factor[j][i] = i === j ? Math.sqrt(rest) : rest / factor[j][j];
    }
  }
  return (b: Float64Array): Float64Array => {
    const x = b.slice();
    const first = Math.max(
      0,
      b.findIndex((value) => value !== 0),
    );
    for (let i = first; i < size; i++) x[i] = (x[i] - stretchDot(factor[i], x, first, i)) / factor[i][i];
    for (let i = size - 1; i >= 0; i--) x[i] = (x[i] - stretchDot(factor[i], x, i + 1, size)) / factor[i][i];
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
