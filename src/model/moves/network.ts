import type { Board } from '../../chess/board.js';
import { MAX_MOVES, writeLegalMoves } from '../../chess/legalMoves.js';
import { type Move, type MoveArray, moveArray } from '../../chess/move.js';
import { BLACK, EMPTY } from '../../chess/piece.js';
import { SPEEDS, type Speed } from '../../games/timeControl.js';
import { SPEED_GROUPS, speedGroupOf } from '../players/bands.js';
import * as sizes from './kernels.js';
import { type Address, type Kernels, loadKernels } from './kernels.js';

// V8 looks an import up at every use, but builds a constant into the code.
const { MOVE_FEATURES, POSITION_FEATURES, ROWS_A_MOVE, SQUARE_FEATURES, SQUARE_ROWS_A_MOVE } = sizes;

/** Without a speed, they play over the board. */
export interface Mover {
  readonly rating: number;
  readonly speed: Speed | undefined;
}

export interface GamePosition {
  readonly board: Board;
  /** The game so far. Only the last two count, and there may be none. */
  readonly lastMoves: ArrayLike<Move>;
}

export const FLOAT_BYTES = 4;
export const FIRST_UNITS = 256;
export const SECOND_UNITS = 128;
export const MOVE_UNITS = 64;
export const KEY_UNITS = 64;
export const LAST_UNITS = 32;
/** What the position tells each move: a shift of its units, a query for its key, and its last units' weights. */
export const CONTEXT_UNITS = MOVE_UNITS + KEY_UNITS + LAST_UNITS;
export const QUERY_OFFSET = FLOAT_BYTES * MOVE_UNITS;
export const LAST_WEIGHTS_OFFSET = FLOAT_BYTES * (MOVE_UNITS + KEY_UNITS);

const LOWEST_RATING = 600;
const BAND_WIDTH = 300;
const BANDS = 8;
/** The bands are laid out so many times, each shifted, so that near ratings share most of their rows. */
const SHIFTS = 3;
const MOVER_FEATURES = SHIFTS * BANDS + SPEEDS.length + (SPEED_GROUPS.length + 1) * (BANDS + 2);

const SHAPES = {
  position: [POSITION_FEATURES + MOVER_FEATURES, FIRST_UNITS],
  second: [FIRST_UNITS + 1, SECOND_UNITS],
  context: [FIRST_UNITS + SECOND_UNITS + 1, CONTEXT_UNITS],
  move: [MOVE_FEATURES, MOVE_UNITS],
  key: [SQUARE_FEATURES, KEY_UNITS],
  last: [MOVE_UNITS + 1, LAST_UNITS],
} as const;

export type TableName = keyof typeof SHAPES;
export const TABLE_NAMES = Object.keys(SHAPES) as TableName[];

export function shapeOf(name: TableName): readonly [rows: number, width: number] {
  return SHAPES[name];
}

export function byTable<T>(make: (name: TableName) => T): Record<TableName, T> {
  return Object.fromEntries(TABLE_NAMES.map((name) => [name, make(name)])) as Record<TableName, T>;
}

/** Turns a move's squares upside down. */
export const MIRROR: number = 56 | (56 << 6);
const SPARE_BYTES = 1 << 20;

/**
 * Scores each legal move, from the mover's side of the board. The position's features are summed into two
 * rectified layers, which give the context. A move's features and the context pass through two more; its
 * score is their weighted sum, plus its key times the context's query. The shares are the scores' softmax.
 */
export class MoveNetwork {
  readonly tables: Record<TableName, Address>;
  readonly floats: Float32Array;
  /** The legal moves of the position last scored, and their shares. */
  readonly moves: MoveArray = moveArray(MAX_MOVES);
  readonly shares: Float64Array = new Float64Array(MAX_MOVES);
  protected readonly integers: Int32Array;
  protected readonly positionRows: Address;
  protected readonly moveRows: Address;
  protected readonly moveRowCounts: Int32Array;
  protected positionRowCount: number = 0;
  /** The first layer, and then the second. */
  protected readonly units: Address;
  protected readonly context: Address;
  protected readonly moveUnits: Address;
  protected readonly keys: Address;
  protected readonly lastUnits: Address;
  protected readonly zeros: Address;
  private readonly squares: Uint8Array;
  private readonly mirroredMoves: Uint16Array;
  private spare: Address;

  constructor(protected readonly kernels: Kernels = loadKernels()) {
    this.tables = byTable((name) => kernels.allocate(FLOAT_BYTES * SHAPES[name][0] * SHAPES[name][1]));
    this.spare = kernels.allocate(SPARE_BYTES);
    this.zeros = this.vector(FIRST_UNITS + SECOND_UNITS);
    this.units = this.vector(FIRST_UNITS + SECOND_UNITS);
    this.context = this.vector(CONTEXT_UNITS);
    this.moveUnits = this.vector(MAX_MOVES * MOVE_UNITS);
    this.keys = this.vector(MAX_MOVES * KEY_UNITS);
    this.lastUnits = this.vector(MAX_MOVES * LAST_UNITS);
    const { buffer } = kernels.memory;
    this.floats = new Float32Array(buffer);
    this.integers = new Int32Array(buffer);
    this.squares = new Uint8Array(buffer, kernels.SQUARES.value, 64);
    this.mirroredMoves = new Uint16Array(buffer, kernels.MOVES.value, MAX_MOVES);
    this.moveRowCounts = new Int32Array(buffer, kernels.MOVE_ROW_COUNTS.value, MAX_MOVES);
    this.positionRows = kernels.POSITION_ROWS.value;
    this.moveRows = kernels.MOVE_ROWS.value;
  }

  weightsOf(name: TableName): Float32Array {
    const start = this.tables[name] / FLOAT_BYTES;
    return this.floats.subarray(start, start + SHAPES[name][0] * SHAPES[name][1]);
  }

  /** Fills `moves` and `shares`, and returns how many legal moves there are. */
  score(mover: Mover, position: GamePosition): number {
    const count = writeLegalMoves(position.board, this.moves);
    this.shares.fill(0, 0, count);
    this.scoreListed(mover, position, count);
    return count;
  }

  /** For the first `count` of `moves`. Each one's score starts from what `shares` holds. */
  protected scoreListed(mover: Mover, position: GamePosition, count: number): void {
    const { kernels, tables, units, context, shares } = this;
    this.describe(mover, position, count);
    kernels.sumRows(
      units,
      this.zeros,
      tables.position,
      FIRST_UNITS,
      this.positionRows,
      this.positionRowCount,
    );
    kernels.project(units + FLOAT_BYTES * FIRST_UNITS, tables.second, SECOND_UNITS, units, FIRST_UNITS);
    kernels.project(context, tables.context, CONTEXT_UNITS, units, FIRST_UNITS + SECOND_UNITS);
    let best = Number.NEGATIVE_INFINITY;
    for (let index = 0; index < count; index++) {
      const rows = this.moveRows + FLOAT_BYTES * ROWS_A_MOVE * index;
      const own = this.moveUnits + FLOAT_BYTES * MOVE_UNITS * index;
      const key = this.keys + FLOAT_BYTES * KEY_UNITS * index;
      const last = this.lastUnits + FLOAT_BYTES * LAST_UNITS * index;
      kernels.sumRows(own, context, tables.move, MOVE_UNITS, rows, this.moveRowCounts[index]);
      kernels.sumRows(key, this.zeros, tables.key, KEY_UNITS, rows, SQUARE_ROWS_A_MOVE);
      kernels.project(last, tables.last, LAST_UNITS, own, MOVE_UNITS);
      shares[index] +=
        kernels.rectifiedDot(last, context + LAST_WEIGHTS_OFFSET, LAST_UNITS) +
        kernels.dot(key, context + QUERY_OFFSET, KEY_UNITS);
      best = Math.max(best, shares[index]);
    }
    let total = 0;
    for (let index = 0; index < count; index++) {
      shares[index] = Math.exp(shares[index] - best);
      total += shares[index];
    }
    for (let index = 0; index < count; index++) shares[index] /= total;
  }

  /** Room for so many floats, out of what was set aside before the memory's views were made. */
  protected vector(length: number): Address {
    const address = this.spare;
    this.spare += 64 * Math.ceil((FLOAT_BYTES * length) / 64);
    return address;
  }

  private describe(mover: Mover, { board, lastMoves }: GamePosition, count: number): void {
    const isBlack = board.turn === BLACK;
    const mirror = isBlack ? MIRROR : 0;
    for (let square = 0; square < 64; square++) {
      const piece = board.squares[square];
      this.squares[square ^ (mirror & 63)] = piece === EMPTY ? EMPTY : piece ^ board.turn;
    }
    for (let index = 0; index < count; index++) this.mirroredMoves[index] = this.moves[index] ^ mirror;
    const plies = lastMoves.length;
    this.positionRowCount = this.kernels.describe(
      count,
      isBlack ? (board.castling >> 2) | ((board.castling & 3) << 2) : board.castling,
      plies > 0 ? lastMoves[plies - 1] ^ mirror : 0,
      plies > 1 ? lastMoves[plies - 2] ^ mirror : 0,
    );
    this.describeMover(mover, isBlack);
  }

  private describeMover({ rating, speed }: Mover, isBlack: boolean): void {
    let firstRow = POSITION_FEATURES;
    const add = (value: number, values: number): void => {
      this.integers[this.positionRows / FLOAT_BYTES + this.positionRowCount++] = firstRow + value;
      firstRow += values;
    };
    const bandAt = (shift: number): number =>
      Math.max(0, Math.min(BANDS - 1, Math.floor((rating - LOWEST_RATING) / BAND_WIDTH + shift / SHIFTS)));
    const group = speed ? SPEED_GROUPS.indexOf(speedGroupOf(speed)) : SPEED_GROUPS.length;
    for (let shift = 0; shift < SHIFTS; shift++) add(bandAt(shift), BANDS);
    add(BANDS * group + bandAt(0), BANDS * (SPEED_GROUPS.length + 1));
    add(2 * group + Number(isBlack), 2 * (SPEED_GROUPS.length + 1));
    if (speed) add(SPEEDS.indexOf(speed), SPEEDS.length);
  }
}
