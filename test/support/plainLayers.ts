import { loadKernels } from '../../src/model/moves/kernels.js';

/** The kernels, with the layers' arithmetic in plain typed arrays: what WebAssembly is checked and timed against. */
export function plainKernels() {
  const kernels = loadKernels();
  let floats = new Float32Array(0);
  let integers = new Int32Array(0);
  const dot = (a, b, width) => {
    let sum = 0;
    for (let i = a >> 2, j = b >> 2, end = i + width; i < end; ) sum += floats[i++] * floats[j++];
    return sum;
  };
  const addScaled = (into, vector, scale, width) => {
    for (let i = into >> 2, j = vector >> 2, end = i + width; i < end; ) floats[i++] += scale * floats[j++];
  };
  const copy = (into, from, width) => floats.copyWithin(into >> 2, from >> 2, (from >> 2) + width);
  const stepOf = (squares, row, square, rate, damping) => {
    floats[(squares >> 2) + row] += square;
    return rate / (Math.sqrt(floats[(squares >> 2) + row]) + damping);
  };
  return {
    ...kernels,
    dot,
    addScaled,
    allocate(bytes) {
      const address = kernels.allocate(bytes);
      floats = new Float32Array(kernels.memory.buffer);
      integers = new Int32Array(kernels.memory.buffer);
      return address;
    },
    rectifiedDot(a, b, width) {
      let sum = 0;
      for (let i = 0; i < width; i++) sum += Math.max(0, floats[(a >> 2) + i]) * floats[(b >> 2) + i];
      return sum;
    },
    sumRows(into, start, table, width, rows, count) {
      copy(into, start, width);
      for (let i = 0; i < count; i++)
        addScaled(into, table + 4 * width * integers[(rows >> 2) + i], 1, width);
    },
    project(into, table, width, input, inputs) {
      copy(into, table + 4 * width * inputs, width);
      for (let unit = 0; unit < inputs; unit++) {
        const value = floats[(input >> 2) + unit];
        if (value > 0) addScaled(into, table + 4 * width * unit, value, width);
      }
    },
    learnRows(gradient, table, width, rows, count, squares, rate, damping) {
      const square = dot(gradient, gradient, width) / width;
      for (let i = 0; i < count; i++) {
        const row = integers[(rows >> 2) + i];
        addScaled(table + 4 * width * row, gradient, stepOf(squares, row, square, rate, damping), width);
      }
    },
    learnProjection(gradient, table, width, input, inputs, inputGradient, squares, rate, damping) {
      const square = dot(gradient, gradient, width) / width;
      for (let unit = 0; unit <= inputs; unit++) {
        const value = unit < inputs ? floats[(input >> 2) + unit] : 1;
        if (value <= 0) continue;
        const row = table + 4 * width * unit;
        if (unit < inputs) floats[(inputGradient >> 2) + unit] += dot(row, gradient, width);
        addScaled(row, gradient, value * stepOf(squares, unit, value * value * square, rate, damping), width);
      }
    },
  };
}
