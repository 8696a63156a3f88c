import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import { z } from 'zod';
import { sourceSchema } from '../corpus/source.js';
import { byTable, MoveNetwork, shapeOf, TABLE_NAMES, type TableName } from './network.js';

/** Stands for the features and the shapes of the tables, which the weights mean nothing without. */
export const MOVE_LAYOUT = 2;

const tableSchema = z.object({
  unit: z.number().nonnegative(),
  /** A signed byte for each, in that unit; deflated, since most rows are never used; and then base64. */
  weights: z.string(),
});

type StoredTable = z.infer<typeof tableSchema>;

/** Nothing unless they are as many as that table has. */
function bytesOf(name: TableName, { weights }: StoredTable): Int8Array | undefined {
  const [rows, width] = shapeOf(name);
  try {
    const bytes = inflateRawSync(Buffer.from(weights, 'base64'), { maxOutputLength: rows * width });
    return bytes.length === rows * width
      ? new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length)
      : undefined;
  } catch {
    return undefined;
  }
}

export const movesSchema = z.object({
  layout: z.literal(MOVE_LAYOUT),
  /** All that it has learnt from, since a fit may carry on from another. */
  sources: z.array(sourceSchema),
  positions: z.int().positive(),
  tables: z.object(byTable((name) => tableSchema.refine((table) => bytesOf(name, table) !== undefined))),
});

const otherLayoutSchema = z.object({ layout: z.int().refine((layout) => layout !== MOVE_LAYOUT) });

/** Weights for another version's layout are dropped, so that the rest of their model still opens. */
export const storedMovesSchema = z
  .union([movesSchema, otherLayoutSchema.transform(() => undefined)])
  .optional();

/** How people of a rating move. */
export type MoveModel = z.infer<typeof movesSchema>;

const LARGEST_BYTE = 127;

function packTable(weights: Float32Array): StoredTable {
  const unit = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) / LARGEST_BYTE;
  const bytes = new Int8Array(weights.map((weight) => Math.round(weight / unit)));
  return { unit, weights: deflateRawSync(bytes, { strategy: constants.Z_RLE }).toString('base64') };
}

export function packTables(network: MoveNetwork): MoveModel['tables'] {
  return byTable((name) => packTable(network.weightsOf(name)));
}

export function unpackTables({ tables }: MoveModel, network: MoveNetwork): void {
  for (const name of TABLE_NAMES) {
    const { unit } = tables[name];
    const weights = network.weightsOf(name);
    const bytes = bytesOf(name, tables[name]);
    if (!bytes) throw new Error('a validated model has tables of the right shape');
    // Memory that is never written to is never taken from the system.
    for (let at = 0; at < bytes.length; at++) if (bytes[at] !== 0) weights[at] = unit * bytes[at];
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
