import { z } from 'zod';
import { sourceSchema } from '../corpus/source.js';
import { byTable, MoveNetwork, shapeOf, TABLE_NAMES, type TableName } from './network.js';

/** Stands for the features and the shapes of the tables, which the weights mean nothing without. */
export const MOVE_LAYOUT = 1;

/**
 * Base64. A row has a byte in `scales`; unless that is 0, for a row of zeros, it also has a signed byte
 * for each weight in `weights`.
 */
const tableSchema = z.object({ scales: z.string(), weights: z.string() });

type StoredTable = z.infer<typeof tableSchema>;

function fitsShape(name: TableName, table: StoredTable): boolean {
  const [rows, width] = shapeOf(name);
  const scales = Buffer.from(table.scales, 'base64');
  const stored = scales.filter((scale) => scale > 0).length;
  return scales.length === rows && Buffer.from(table.weights, 'base64').length === stored * width;
}

export const movesSchema = z.object({
  layout: z.literal(MOVE_LAYOUT),
  /** All that it has learnt from, since a fit may carry on from another. */
  sources: z.array(sourceSchema),
  positions: z.int().positive(),
  tables: z.object(byTable((name) => tableSchema.refine((table) => fitsShape(name, table)))),
});

/** How people of a rating move. */
export type MoveModel = z.infer<typeof movesSchema>;

const LARGEST_BYTE = 127;
const SCALES_AN_OCTAVE = 8;
const SCALE_OF_ONE = 200;

function unitOf(scale: number): number {
  return 2 ** ((scale - SCALE_OF_ONE) / SCALES_AN_OCTAVE);
}

function packTable(weights: Float32Array, [rows, width]: readonly [number, number]): StoredTable {
  const scales = new Uint8Array(rows);
  const bytes = new Int8Array(weights.length);
  let end = 0;
  for (let row = 0; row < rows; row++) {
    const values = weights.subarray(row * width, (row + 1) * width);
    const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    scales[row] = Math.max(0, Math.ceil(SCALES_AN_OCTAVE * Math.log2(largest / LARGEST_BYTE)) + SCALE_OF_ONE);
    const unit = unitOf(scales[row]);
    if (scales[row] > 0) for (const value of values) bytes[end++] = Math.round(value / unit);
  }
  return {
    scales: Buffer.from(scales).toString('base64'),
    weights: Buffer.from(bytes.buffer, 0, end).toString('base64'),
  };
}

export function packTables(network: MoveNetwork): MoveModel['tables'] {
  return byTable((name) => packTable(network.weightsOf(name), shapeOf(name)));
}

export function unpackTables({ tables }: MoveModel, network: MoveNetwork): void {
  for (const name of TABLE_NAMES) {
    const [rows, width] = shapeOf(name);
    const weights = network.weightsOf(name);
    const scales = Buffer.from(tables[name].scales, 'base64');
    const bytes = new Int8Array(Buffer.from(tables[name].weights, 'base64'));
    for (let row = 0, next = 0; row < rows; row++) {
      if (scales[row] === 0) continue;
      const unit = unitOf(scales[row]);
      for (let at = row * width; at < (row + 1) * width; at++) weights[at] = unit * bytes[next++];
    }
  }
}

const networks = new WeakMap<MoveModel, MoveNetwork>();

/** Unpacked when it is first asked for. */
export function networkOf(model: MoveModel): MoveNetwork {
  const known = networks.get(model);
  if (known) return known;
  const network = new MoveNetwork();
  unpackTables(model, network);
  networks.set(model, network);
  return network;
}
