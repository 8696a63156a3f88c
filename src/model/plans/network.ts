import { drawNormal, type Random } from '../../stats/random.js';
import * as plans from './plans.js';
import type { CountedMove } from './routes.js';
import { type MoveCode, moveCodeOf, type PlanSample } from './samples.js';

// V8 looks an import up at every use, but builds a constant into the code.
const { HIDDEN_UNITS, INPUTS, MOST_ACTIVE_INPUTS, PLAN_HORIZON, WEIGHT_UNIT, writeInputs } = plans;

const STARTING_SPREAD = 0.05;
/** A smaller error is skipped, or rounded up to this, at random and without bias. Most are far smaller. */
const LEAST_ERROR = 0.05;

function wholeUnits(weight: number): number {
  return Math.round(weight / WEIGHT_UNIT) || 0;
}

/** The network while it is fitted, by stochastic gradient descent on each move's log loss. */
export class PlanNetwork {
  private readonly codes: readonly MoveCode[];
  private readonly inputWeights: Float64Array = new Float64Array(INPUTS * HIDDEN_UNITS);
  /** By unit, then by move, so that a unit which is off costs nothing. */
  private readonly moveWeights: Float64Array;
  private readonly biases: Float64Array;
  /** How a move's log odds grow with the logarithm of the horizon. */
  private readonly slopes: Float64Array;
  private readonly logits: Float64Array;
  private readonly errors: Float64Array;
  private readonly wrongMoves: Int32Array;
  private readonly inputs: Uint16Array = new Uint16Array(MOST_ACTIVE_INPUTS);
  private readonly hidden: Float64Array = new Float64Array(HIDDEN_UNITS);

  constructor(
    private readonly moves: readonly CountedMove[],
    private readonly random: Random,
  ) {
    this.codes = moves.map(moveCodeOf);
    this.moveWeights = Float64Array.from(
      { length: HIDDEN_UNITS * moves.length },
      () => 2 * STARTING_SPREAD * drawNormal(random),
    );
    for (let at = 0; at < this.inputWeights.length; at++)
      this.inputWeights[at] = STARTING_SPREAD * drawNormal(random);
    this.biases = Float64Array.from(moves, ({ share }) => Math.log(share));
    this.slopes = new Float64Array(moves.length).fill(1);
    this.logits = new Float64Array(moves.length);
    this.errors = new Float64Array(moves.length);
    this.wrongMoves = new Int32Array(moves.length);
  }

  learn({ board, side, made }: PlanSample, horizon: number, rate: number): void {
    const { inputs, hidden, inputWeights, moveWeights, biases, slopes, logits, errors, wrongMoves } = this;
    const width = logits.length;
    const active = writeInputs(board, side, inputs);
    const shortfall = Math.log(horizon / PLAN_HORIZON);
    hidden.fill(0);
    for (let index = 0; index < active; index++) {
      const row = inputs[index] * HIDDEN_UNITS;
      for (let unit = 0; unit < HIDDEN_UNITS; unit++) hidden[unit] += inputWeights[row + unit];
    }
    for (let move = 0; move < width; move++) logits[move] = biases[move] + slopes[move] * shortfall;
    for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
      const value = hidden[unit];
      if (value <= 0) continue;
      const row = unit * width;
      for (let move = 0; move < width; move++) logits[move] += value * moveWeights[row + move];
    }

    let wrong = 0;
    const threshold = LEAST_ERROR * this.random();
    for (let move = 0; move < width; move++) {
      const error = Number(made.has(this.codes[move])) - 1 / (1 + Math.exp(-logits[move]));
      if (Math.abs(error) <= threshold) continue;
      const step = rate * Math.sign(error) * Math.max(LEAST_ERROR, Math.abs(error));
      biases[move] += step;
      slopes[move] += step * shortfall;
      errors[wrong] = step;
      wrongMoves[wrong++] = move;
    }
    for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
      const value = hidden[unit];
      if (value <= 0) continue;
      let step = 0;
      for (let index = 0; index < wrong; index++) {
        const at = unit * width + wrongMoves[index];
        step += errors[index] * moveWeights[at];
        moveWeights[at] += errors[index] * value;
      }
      for (let index = 0; index < active; index++) inputWeights[inputs[index] * HIDDEN_UNITS + unit] += step;
    }
  }

  /** For the full horizon. */
  weights(): Pick<plans.PlanModel, 'inputWeights' | 'moves'> {
    return {
      inputWeights: Array.from(this.inputWeights, wholeUnits),
      moves: this.moves.map(({ role, to, isTrade, routes }, move) => ({
        role,
        to,
        isTrade,
        routes,
        bias: wholeUnits(this.biases[move]),
        weights: Array.from({ length: HIDDEN_UNITS }, (_, unit) =>
          wholeUnits(this.moveWeights[unit * this.moves.length + move]),
        ),
      })),
    };
  }
}
