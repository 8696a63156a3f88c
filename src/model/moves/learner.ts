import type { Move } from '../../chess/move.js';
import { drawNormal, type Random } from '../../stats/random.js';
import type { Address, Kernels } from './kernels.js';
import * as sizes from './kernels.js';
import * as network from './network.js';
import { byTable, type GamePosition, MoveNetwork, type Mover, shapeOf, type TableName } from './network.js';
import { Rivals } from './rivals.js';

// V8 looks an import up at every use, but builds a constant into the code.
const { ROWS_A_MOVE, SQUARE_ROWS_A_MOVE } = sizes;
const { CONTEXT_UNITS, FIRST_UNITS, FLOAT_BYTES, KEY_UNITS, LAST_UNITS, MOVE_UNITS, SECOND_UNITS } = network;
const { LAST_WEIGHTS_OFFSET, QUERY_OFFSET } = network;

/** A weight's step, as a multiple of its gradient over the root mean square of its row's gradients. They suit a long fit. */
const ROW_RATE = 1.2e-4;
const POSITION_RATE = 5e-5;
const PROJECTION_RATE = 1.2e-5;
/** Added to that root mean square, so that a rare feature does not leap. */
const DAMPING = 0.002;
const POSITION_DAMPING = 0.001;
/** A smaller error is skipped, or rounded up to this, at random and without bias. Most are far smaller. */
const LEAST_ERROR = 0.04;
/** Only the rows of a piece on a square start at random, so a feature that never came up adds nothing. */
const PIECE_ROWS = 768;

/** The network while it is fitted, by stochastic gradient ascent on the log of the played move's share. */
export class MoveLearner extends MoveNetwork {
  /** By row, the sum of its squared gradients. */
  private readonly squaredGradients: Record<TableName, Address> = byTable((name) =>
    this.vector(shapeOf(name)[0]),
  );
  private readonly unitsGradient: Address = this.vector(FIRST_UNITS + SECOND_UNITS);
  private readonly contextGradient: Address = this.vector(CONTEXT_UNITS);
  private readonly moveGradient: Address = this.vector(MOVE_UNITS);
  private readonly keyGradient: Address = this.vector(KEY_UNITS);
  private readonly lastGradient: Address = this.vector(LAST_UNITS);
  private readonly rivals: Rivals;
  private learnt: number = 0;

  constructor(
    private readonly random: Random,
    kernels?: Kernels,
  ) {
    super(kernels);
    this.rivals = new Rivals(random);
  }

  randomize(): void {
    const fill = (name: TableName, rows: number, spread: number): void => {
      const weights = this.weightsOf(name);
      for (let at = 0; at < rows * shapeOf(name)[1]; at++) weights[at] = spread * drawNormal(this.random);
    };
    fill('position', PIECE_ROWS, 0.05);
    fill('second', FIRST_UNITS, 0.06);
    fill('context', FIRST_UNITS + SECOND_UNITS, 0.02);
    fill('move', PIECE_ROWS, 0.1);
    fill('key', PIECE_ROWS, 0.03);
    fill('last', MOVE_UNITS, 0.17);
    const lastWeights = this.weightsOf('context').subarray(-LAST_UNITS);
    for (let unit = 0; unit < LAST_UNITS; unit++) lastWeights[unit] = unit % 2 === 0 ? 0.3 : -0.3;
  }

  /** `pace` scales every step. */
  learn(mover: Mover, position: GamePosition, played: Move, pace: number): void {
    const { kernels, tables, squaredGradients: squares, units, unitsGradient, contextGradient } = this;
    const count = this.rivals.draw(position.board, played, this.moves, this.shares);
    this.scoreListed(mover, position, count);
    // The kernels divide by the root of a sum, which this turns into the root of a mean.
    const root = Math.sqrt(++this.learnt);
    const [rate, damping] = [pace * root, DAMPING * root];
    this.clear(contextGradient, CONTEXT_UNITS);
    let skipped = LEAST_ERROR * this.random();
    for (let index = 0; index < count; index++) {
      const error = Number(this.moves[index] === played) - this.shares[index];
      if (Math.abs(error) >= LEAST_ERROR) this.learnMove(index, error, rate, damping);
      else {
        skipped += Math.abs(error);
        if (skipped < LEAST_ERROR) continue;
        skipped -= LEAST_ERROR;
        this.learnMove(index, Math.sign(error) * LEAST_ERROR, rate, damping);
      }
    }
    this.clear(unitsGradient, FIRST_UNITS + SECOND_UNITS);
    const slow = PROJECTION_RATE * rate;
    const positionDamping = POSITION_DAMPING * root;
    const secondGradient = unitsGradient + FLOAT_BYTES * FIRST_UNITS;
    const bothLayers = FIRST_UNITS + SECOND_UNITS;
    kernels.learnProjection(
      contextGradient,
      tables.context,
      CONTEXT_UNITS,
      units,
      bothLayers,
      unitsGradient,
      squares.context,
      slow,
      positionDamping,
    );
    kernels.learnProjection(
      secondGradient,
      tables.second,
      SECOND_UNITS,
      units,
      FIRST_UNITS,
      unitsGradient,
      squares.second,
      slow,
      positionDamping,
    );
    kernels.learnRows(
      unitsGradient,
      tables.position,
      FIRST_UNITS,
      this.positionRows,
      this.positionRowCount,
      squares.position,
      POSITION_RATE * rate,
      positionDamping,
    );
  }

  private learnMove(index: number, error: number, rate: number, damping: number): void {
    const { kernels, tables, squaredGradients: squares, floats, context } = this;
    const { contextGradient, moveGradient, keyGradient, lastGradient } = this;
    const last = this.lastUnits / FLOAT_BYTES + LAST_UNITS * index;
    const weights = (context + LAST_WEIGHTS_OFFSET) >> 2;
    const weightsGradient = (contextGradient + LAST_WEIGHTS_OFFSET) >> 2;
    for (let unit = 0; unit < LAST_UNITS; unit++) {
      const step = error * Number(floats[last + unit] > 0);
      floats[(lastGradient >> 2) + unit] = step * floats[weights + unit];
      floats[weightsGradient + unit] += step * floats[last + unit];
    }
    const rows = this.moveRows + FLOAT_BYTES * ROWS_A_MOVE * index;
    const own = this.moveUnits + FLOAT_BYTES * MOVE_UNITS * index;
    const fast = ROW_RATE * rate;
    this.clear(moveGradient, MOVE_UNITS);
    kernels.learnProjection(
      lastGradient,
      tables.last,
      LAST_UNITS,
      own,
      MOVE_UNITS,
      moveGradient,
      squares.last,
      PROJECTION_RATE * rate,
      damping,
    );
    kernels.learnRows(
      moveGradient,
      tables.move,
      MOVE_UNITS,
      rows,
      this.moveRowCounts[index],
      squares.move,
      fast,
      damping,
    );
    kernels.addScaled(contextGradient, moveGradient, 1, MOVE_UNITS);

    this.clear(keyGradient, KEY_UNITS);
    kernels.addScaled(keyGradient, context + QUERY_OFFSET, error, KEY_UNITS);
    kernels.learnRows(
      keyGradient,
      tables.key,
      KEY_UNITS,
      rows,
      SQUARE_ROWS_A_MOVE,
      squares.key,
      fast,
      damping,
    );
    kernels.addScaled(
      contextGradient + QUERY_OFFSET,
      this.keys + FLOAT_BYTES * KEY_UNITS * index,
      error,
      KEY_UNITS,
    );
  }

  private clear(vector: Address, width: number): void {
    this.kernels.sumRows(vector, this.zeros, 0, width, 0, 0);
  }
}
