import { z } from 'zod';
import type { Board } from '../../chess/board.js';
import { type ColourBit, EMPTY, WHITE } from '../../chess/piece.js';
import type { Square } from '../../chess/square.js';
import { sigmoid } from '../../stats/logistic.js';

/** A plan looks this many of a side's moves ahead. */
export const PLAN_HORIZON = 8;
export const HIDDEN_UNITS = 64;

// The inputs: a piece on a square, then the castling rights, then whose move it is.
const RIGHTS = 16 * 64;
const TURN = RIGHTS + 16;
export const INPUTS = TURN + 2;
export const MOST_ACTIVE_INPUTS = 64 + 2;

/** Weights are stored as whole numbers of these. */
export const WEIGHT_UNIT = 0.001;

const squareSchema = z.int().min(0).max(63);

/** Squares are seen from the planning side, as if it were White. */
const plannedMoveSchema = z.object({
  role: z.int().min(1).max(6),
  to: squareSchema,
  isTrade: z.boolean(),
  /** Each with the share of positions in which a piece on its first square goes on to take it. */
  routes: z.array(z.object({ squares: z.array(squareSchema).min(2), share: z.number() })),
  bias: z.int(),
  weights: z.array(z.int()).length(HIDDEN_UNITS),
});

/** A network with one hidden layer, from a position to the chance of each move within the horizon. */
export const plansSchema = z.object({
  games: z.int(),
  inputWeights: z.array(z.int()).length(INPUTS * HIDDEN_UNITS),
  moves: z.array(plannedMoveSchema),
});

export type PlannedMove = z.infer<typeof plannedMoveSchema>;
export type PlanModel = z.infer<typeof plansSchema>;

/** Turns the board over for Black, and back again. */
export function seenBy(side: ColourBit, square: Square): Square {
  return side === WHITE ? square : square ^ 56;
}

/** Returns how many inputs are active. */
export function writeInputs(board: Board, side: ColourBit, into: Uint16Array): number {
  let count = 0;
  for (let square = 0; square < 64; square++) {
    const piece = board.squares[square];
    if (piece !== EMPTY) into[count++] = (piece ^ side) * 64 + seenBy(side, square);
  }
  const { castling } = board;
  into[count++] = RIGHTS + (side === WHITE ? castling : (castling >> 2) | ((castling & 3) << 2));
  into[count++] = TURN + Number(board.turn === side);
  return count;
}

/** For each of the model's moves, the share of strong players who would make it within the horizon. */
export function planShares({ inputWeights, moves }: PlanModel, board: Board, side: ColourBit): number[] {
  const inputs = new Uint16Array(MOST_ACTIVE_INPUTS);
  const hidden = new Float64Array(HIDDEN_UNITS);
  for (const input of inputs.subarray(0, writeInputs(board, side, inputs))) {
    for (let unit = 0; unit < HIDDEN_UNITS; unit++)
      hidden[unit] += WEIGHT_UNIT * inputWeights[input * HIDDEN_UNITS + unit];
  }
  return moves.map(({ bias, weights }) => {
    let logit = bias;
    for (let unit = 0; unit < HIDDEN_UNITS; unit++) logit += Math.max(0, hidden[unit]) * weights[unit];
    return sigmoid(WEIGHT_UNIT * logit);
  });
}

/** The routes that start where the side has such a piece. */
export function routesOn(
  board: Board,
  side: ColourBit,
  { role, routes }: PlannedMove,
): PlannedMove['routes'] {
  return routes.filter(({ squares }) => board.squares[seenBy(side, squares[0])] === (side | role));
}
