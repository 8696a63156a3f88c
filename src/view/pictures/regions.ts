import { sum } from '../../stats/describe.js';
import type { Disc } from './labels.js';
import { WIDTH } from './svg.js';

/** Room above each disc for two lines of its name. */
const NAME_HEIGHT = 72;
const MIN_CELL_WIDTH = 290;
const GAP = 24;

interface Cell {
  readonly radius: number;
  readonly width: number;
}

function rowsOf(weights: readonly number[], largestRadius: number): Cell[][] {
  const rows: Cell[][] = [];
  for (const weight of weights) {
    const radius = weight * largestRadius;
    const cell = { radius, width: Math.max(MIN_CELL_WIDTH, 2 * radius + GAP) };
    const row = rows.at(-1);
    if (row && sum([...row, cell].map(({ width }) => width)) <= WIDTH) row.push(cell);
    else rows.push([cell]);
  }
  return rows;
}

function rowHeight(row: readonly Cell[]): number {
  return NAME_HEIGHT + 2 * Math.max(...row.map(({ radius }) => radius));
}

/** Rows of discs for communities of these sizes, as large as the height allows. They differ only mildly in size. */
export function arrangeRegions(
  sizes: readonly number[],
  top: number,
  height: number,
): { discs: Disc[]; bottom: number } {
  const weights = sizes.map((size) => (size / Math.max(...sizes)) ** 0.25);
  let largestRadius = WIDTH / 3;
  while (largestRadius > 60 && sum(rowsOf(weights, largestRadius).map(rowHeight)) > height)
    largestRadius -= 2;

  const discs: Disc[] = [];
  let bottom = top;
  for (const row of rowsOf(weights, largestRadius)) {
    const spare = (WIDTH - sum(row.map(({ width }) => width))) / row.length;
    let left = 0;
    for (const { radius, width } of row) {
      discs.push({ x: left + (width + spare) / 2, y: bottom + (NAME_HEIGHT + rowHeight(row)) / 2, radius });
      left += width + spare;
    }
    bottom += rowHeight(row);
  }
  return { discs, bottom };
}
