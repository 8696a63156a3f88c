// What is written by hand, against what would replace it.
import { fileURLToPath } from 'node:url';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { KeyIndex } from '../src/chess/keyIndex.js';
import { median } from '../src/stats/describe.js';
import { range } from '../src/stats/group.js';
import { solverFor } from '../src/stats/linear.js';
import { seededRandom } from '../src/stats/random.js';
import { measure } from './measure.js';

const random = seededRandom(1);

function medianMs(work) {
  return median(
    range(3).map(() => {
      const startMs = performance.now();
      work();
      return performance.now() - startMs;
    }),
  );
}

/** The forecast's fit inverts a matrix with a row for each opening and colour. */
export function choleskyGain() {
  const size = 800;
  const rows = range(size).map((i) => range(size).map((j) => (i === j ? size : 1 / (1 + i + j))));
  const typed = rows.map((row) => Float64Array.from(row));
  const units = range(size).map((i) => new Float64Array(size).fill(1, i, i + 1));
  const library = medianMs(() => new CholeskyDecomposition(rows).solve(Matrix.eye(size)));
  return library / medianMs(() => units.map(solverFor(typed)));
}

/** Reading looks up each position among the named ones, and finds about one in four. */
export function keyIndexGain() {
  const drawKey = () => Math.floor(random() * 2 ** 26) * 2 ** 26 + Math.floor(random() * 2 ** 26);
  const known = range(4000).map(drawKey);
  const asked = Float64Array.from(range(2_000_000), (i) => (i % 4 === 0 ? known[i % 3999] : drawKey()));
  const map = new Map(known.map((key, i) => [key, i]));
  const index = new KeyIndex();
  for (const key of known) index.add(key);
  const library = medianMs(() => asked.reduce((sum, key) => sum + (map.get(key) ?? -1), 0));
  return library / medianMs(() => asked.reduce((sum, key) => sum + index.indexOf(key), 0));
}

/** Peak megabytes of a program that draws sixty pictures, with resvg left to itself or through Tabiya. */
export async function drawingMegabytes(how, folder) {
  const program = fileURLToPath(new URL('pictures.mjs', import.meta.url));
  return (await measure([process.execPath, program, how], folder)).megabytes;
}
