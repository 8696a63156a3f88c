// Vectors are addresses of floats, and a width is a multiple of 32. A table is rows of that width.

const MOST_INPUTS = 1024;
const activeUnits = new StaticArray<i32>(MOST_INPUTS);
const steps = new StaticArray<f32>(MOST_INPUTS);
const NO_VECTOR: usize = 0;

function total(lanes: v128): f32 {
  return (
    f32x4.extract_lane(lanes, 0) +
    f32x4.extract_lane(lanes, 1) +
    (f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3))
  );
}

export function dot(a: usize, b: usize, width: i32): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  for (let at: usize = 0; at < usize(4 * width); at += 32) {
    even = f32x4.add(even, f32x4.mul(v128.load(a + at), v128.load(b + at)));
    odd = f32x4.add(odd, f32x4.mul(v128.load(a + at, 16), v128.load(b + at, 16)));
  }
  return total(f32x4.add(even, odd));
}

/** max(0, a) · b */
export function rectifiedDot(a: usize, b: usize, width: i32): f32 {
  const zero = f32x4.splat(0);
  let sum = zero;
  for (let at: usize = 0; at < usize(4 * width); at += 16)
    sum = f32x4.add(sum, f32x4.mul(f32x4.pmax(v128.load(a + at), zero), v128.load(b + at)));
  return total(sum);
}

function plusScaled(sum: v128, vector: v128, scale: v128): v128 {
  return f32x4.add(sum, f32x4.mul(vector, scale));
}

/** into += scale × vector */
export function addScaled(into: usize, vector: usize, scale: f32, width: i32): void {
  const scales = f32x4.splat(scale);
  let from = vector;
  let to = into;
  do {
    v128.store(to, plusScaled(v128.load(to), v128.load(from), scales));
    v128.store(to, plusScaled(v128.load(to, 16), v128.load(from, 16), scales), 16);
    v128.store(to, plusScaled(v128.load(to, 32), v128.load(from, 32), scales), 32);
    v128.store(to, plusScaled(v128.load(to, 48), v128.load(from, 48), scales), 48);
    from += 64;
    to += 64;
  } while (to < into + 4 * width);
}

/** As `addScaled`, and returns the dot product of the two as they were. */
function dotAndAddScaled(into: usize, vector: usize, scale: f32, width: i32): f32 {
  const scales = f32x4.splat(scale);
  let sum = f32x4.splat(0);
  let from = vector;
  let to = into;
  do {
    const a = v128.load(to);
    const b = v128.load(to, 16);
    const c = v128.load(to, 32);
    const d = v128.load(to, 48);
    const p = v128.load(from);
    const q = v128.load(from, 16);
    const r = v128.load(from, 32);
    const s = v128.load(from, 48);
    sum = f32x4.add(sum, f32x4.add(plusScaled(f32x4.mul(a, p), b, q), plusScaled(f32x4.mul(c, r), d, s)));
    v128.store(to, plusScaled(a, p, scales));
    v128.store(to, plusScaled(b, q, scales), 16);
    v128.store(to, plusScaled(c, r, scales), 32);
    v128.store(to, plusScaled(d, s, scales), 48);
    from += 64;
    to += 64;
  } while (to < into + 4 * width);
  return total(sum);
}

/** into = start + Σ input[row] × table[row], 32 floats at a time, so that the sums stay in registers. */
function weighRows(
  into: usize,
  start: usize,
  table: usize,
  width: i32,
  rows: usize,
  count: i32,
  input: usize,
): void {
  for (let at: usize = 0; at < usize(4 * width); at += 128) {
    let a = v128.load(start + at);
    let b = v128.load(start + at, 16);
    let c = v128.load(start + at, 32);
    let d = v128.load(start + at, 48);
    let e = v128.load(start + at, 64);
    let f = v128.load(start + at, 80);
    let g = v128.load(start + at, 96);
    let h = v128.load(start + at, 112);
    for (let index = 0; index < count; index++) {
      const row = load<i32>(rows + 4 * index);
      const from = table + at + 4 * width * row;
      const scale = f32x4.splat(input === NO_VECTOR ? 1 : load<f32>(input + 4 * row));
      a = plusScaled(a, v128.load(from), scale);
      b = plusScaled(b, v128.load(from, 16), scale);
      c = plusScaled(c, v128.load(from, 32), scale);
      d = plusScaled(d, v128.load(from, 48), scale);
      e = plusScaled(e, v128.load(from, 64), scale);
      f = plusScaled(f, v128.load(from, 80), scale);
      g = plusScaled(g, v128.load(from, 96), scale);
      h = plusScaled(h, v128.load(from, 112), scale);
    }
    v128.store(into + at, a);
    v128.store(into + at, b, 16);
    v128.store(into + at, c, 32);
    v128.store(into + at, d, 48);
    v128.store(into + at, e, 64);
    v128.store(into + at, f, 80);
    v128.store(into + at, g, 96);
    v128.store(into + at, h, 112);
  }
}

/** into = start + Σ table[row] */
export function sumRows(into: usize, start: usize, table: usize, width: i32, rows: usize, count: i32): void {
  inline.always(weighRows(into, start, table, width, rows, count, NO_VECTOR));
}

/** Lists the positive ones in `activeUnits`, and returns how many they are. */
function findActive(input: usize, inputs: i32): i32 {
  const zero = f32x4.splat(0);
  let count = 0;
  for (let first = 0; first < inputs; first += 32) {
    let bits = 0;
    for (let unit = 0; unit < 32; unit += 4)
      bits |= i32x4.bitmask(f32x4.gt(v128.load(input + 4 * (first + unit)), zero)) << unit;
    for (; bits !== 0; bits &= bits - 1) activeUnits[count++] = first + ctz(bits);
  }
  return count;
}

/** into = max(0, input) × table. The table's last row, number `inputs`, is the bias. */
export function project(into: usize, table: usize, width: i32, input: usize, inputs: i32): void {
  const count = findActive(input, inputs);
  weighRows(into, table + 4 * width * inputs, table, width, changetype<usize>(activeUnits), count, input);
}

/** AdaGrad by row: adds to the row's sum of squared gradients, and gives rate / (√sum + damping). */
function stepOf(squares: usize, row: i32, square: f32, rate: f32, damping: f32): f32 {
  const sum = load<f32>(squares + 4 * row) + square;
  store<f32>(squares + 4 * row, sum);
  return rate / (sqrt(sum) + damping);
}

/** Moves the rows that `sumRows` added along the gradient of their sum. */
export function learnRows(
  gradient: usize,
  table: usize,
  width: i32,
  rows: usize,
  count: i32,
  squares: usize,
  rate: f32,
  damping: f32,
): void {
  const square = dot(gradient, gradient, width) / f32(width);
  for (let index = 0; index < count; index++)
    steps[index] = stepOf(squares, load<i32>(rows + 4 * index), square, rate, damping);
  for (let at: usize = 0; at < usize(4 * width); at += 128) {
    const a = v128.load(gradient + at);
    const b = v128.load(gradient + at, 16);
    const c = v128.load(gradient + at, 32);
    const d = v128.load(gradient + at, 48);
    const e = v128.load(gradient + at, 64);
    const f = v128.load(gradient + at, 80);
    const g = v128.load(gradient + at, 96);
    const h = v128.load(gradient + at, 112);
    for (let index = 0; index < count; index++) {
      const to = table + at + 4 * width * load<i32>(rows + 4 * index);
      const step = f32x4.splat(steps[index]);
      v128.store(to, plusScaled(v128.load(to), a, step));
      v128.store(to, plusScaled(v128.load(to, 16), b, step), 16);
      v128.store(to, plusScaled(v128.load(to, 32), c, step), 32);
      v128.store(to, plusScaled(v128.load(to, 48), d, step), 48);
      v128.store(to, plusScaled(v128.load(to, 64), e, step), 64);
      v128.store(to, plusScaled(v128.load(to, 80), f, step), 80);
      v128.store(to, plusScaled(v128.load(to, 96), g, step), 96);
      v128.store(to, plusScaled(v128.load(to, 112), h, step), 112);
    }
  }
}

/** Moves the table along the gradient of what `project` gave, and adds the input's to `inputGradient`. */
export function learnProjection(
  gradient: usize,
  table: usize,
  width: i32,
  input: usize,
  inputs: i32,
  inputGradient: usize,
  squares: usize,
  rate: f32,
  damping: f32,
): void {
  const square = dot(gradient, gradient, width) / f32(width);
  const count = findActive(input, inputs);
  for (let index = 0; index < count; index++) {
    const unit = activeUnits[index];
    const value = load<f32>(input + 4 * unit);
    steps[index] = value * stepOf(squares, unit, value * value * square, rate, damping);
  }
  for (let index = 0; index < count; index++) {
    const unit = activeUnits[index];
    const product = inline.always(dotAndAddScaled(table + 4 * width * unit, gradient, steps[index], width));
    store<f32>(inputGradient + 4 * unit, load<f32>(inputGradient + 4 * unit) + product);
  }
  addScaled(table + 4 * width * inputs, gradient, stepOf(squares, inputs, square, rate, damping), width);
}
