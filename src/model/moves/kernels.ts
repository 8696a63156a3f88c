import { readFileSync } from 'node:fs';
import { packagePath } from '../../base/package.js';

export const KERNELS_PATH: string = packagePath('dist', 'moves.wasm');

// As in assembly/features.ts.
export const ROWS_A_MOVE = 40;
/** No feature of a position, or of a move, picks a row beyond these. */
export const POSITION_FEATURES = 3483;
export const MOVE_FEATURES = 61_300;
/** A move's first features are its piece and squares alone. */
export const SQUARE_FEATURES = 2 * 384 + 6 * 4096;
export const SQUARE_ROWS_A_MOVE = 3;

/** A byte's place in the kernels' memory. */
export type Address = number;

/** The arithmetic of the network. assembly/layers.ts says what each does. */
export interface Layers {
  dot(a: Address, b: Address, width: number): number;
  rectifiedDot(a: Address, b: Address, width: number): number;
  addScaled(into: Address, vector: Address, scale: number, width: number): void;
  sumRows(into: Address, start: Address, table: Address, width: number, rows: Address, count: number): void;
  project(into: Address, table: Address, width: number, input: Address, inputs: number): void;
  learnRows(
    gradient: Address,
    table: Address,
    width: number,
    rows: Address,
    count: number,
    squares: Address,
    rate: number,
    damping: number,
  ): void;
  learnProjection(
    gradient: Address,
    table: Address,
    width: number,
    input: Address,
    inputs: number,
    inputGradient: Address,
    squares: Address,
    rate: number,
    damping: number,
  ): void;
}

type Buffers = Record<
  'SQUARES' | 'MOVES' | 'POSITION_ROWS' | 'MOVE_ROWS' | 'MOVE_ROW_COUNTS',
  { readonly value: Address }
>;

export interface Kernels extends Layers, Buffers {
  readonly memory: { readonly buffer: ArrayBuffer };
  /** It may grow the memory, which empties every view of it. */
  allocate(bytes: number): Address;
  describe(moveCount: number, castling: number, lastMove: number, moveBefore: number): number;
}

// Node's types leave it out.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernels };
};

let compiled: object | undefined;

/** With a memory of their own. */
export function loadKernels(): Kernels {
  compiled ??= new WebAssembly.Module(readFileSync(KERNELS_PATH));
  return new WebAssembly.Instance(compiled).exports;
}
