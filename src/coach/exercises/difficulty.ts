import { isMate, legalMoves } from '../../chess/legalMoves.js';
import type { Ply } from '../../chess/line.js';
import { capturedRole } from '../../chess/material.js';
import type { Move } from '../../chess/move.js';
import { capturedValue } from '../../chess/ply.js';
import type { Model } from '../../model/model.js';
import { sum } from '../../stats/describe.js';
import { dot } from '../../stats/linear.js';
import { type HumanPlayer, humanMoves } from '../player/humanMoves.js';

/** In the order of `difficultyFeatures`. `npm run test:real -- real/difficulty` fits them on Lichess's puzzles, and prints them. */
const WEIGHTS = [860, 101, 405, -56, -243, 34, -133, -20];
const SOLVERS = [1000, 2200].map((rating): HumanPlayer => ({ rating, speed: 'rapid' }));
const MOST_BITS = 10;
const MOST_MOVES = 4;

/** Right in three of four, by Elo's formula. */
const EASIER_BY = 400 * Math.log10(3);
/** Puzzle ratings run above those from games. This is judgement, and a week's answers outweigh it. */
const PUZZLE_BONUS = 300;
const K_FACTOR = 48;

/** How surprising the solver's moves are, for such a player. */
function bitsOf(
  model: Model,
  solver: HumanPlayer,
  lastMoves: readonly Move[],
  solution: readonly Ply[],
): number[] {
  return solution.slice(0, 2 * MOST_MOVES).flatMap(({ before, move }, at) => {
    if (at % 2 === 1) return [];
    const position = {
      board: before,
      lastMoves: [...lastMoves, ...solution.slice(0, at).map((ply) => ply.move)],
    };
    const share = humanMoves(model, solver, position).find((each) => each.move === move)?.share ?? 0;
    return Math.min(MOST_BITS, -Math.log2(share));
  });
}

/** `solution` begins with the solver's move. `lastMoves` lead to its position. */
export function difficultyFeatures(
  model: Model,
  lastMoves: readonly Move[],
  solution: readonly Ply[],
): number[] {
  const [weak, strong] = SOLVERS.map((solver) => bitsOf(model, solver, lastMoves, solution));
  const { before, after } = solution[0];
  const last = solution.findLast((ply) => ply.before.turn === before.turn) ?? solution[0];
  return [
    1,
    weak.length,
    Math.sqrt(sum(weak)),
    Math.sqrt(sum(strong)),
    Number(after.inCheck),
    legalMoves(before).filter((move) => capturedRole(before, move) !== undefined).length,
    Number(isMate(last.after)),
    capturedValue(last),
  ];
}

export function difficultyOf(model: Model, lastMoves: readonly Move[], solution: readonly Ply[]): number {
  return Math.round(dot(WEIGHTS, difficultyFeatures(model, lastMoves, solution)));
}

export interface ExerciseResult {
  readonly rating: number;
  readonly isRight: boolean;
}

/** How far the member's answers, the oldest first, have moved them from the rating that their games suggest. */
export function driftAfter(gameRating: number, results: readonly ExerciseResult[]): number {
  const start = gameRating + PUZZLE_BONUS;
  const now = results.reduce(
    (own, { rating, isRight }) => own + K_FACTOR * (Number(isRight) - 1 / (1 + 10 ** ((rating - own) / 400))),
    start,
  );
  return now - start;
}

/** That of the exercises of which they get about three in four right. */
export function fittingRating(gameRating: number, results: readonly ExerciseResult[]): number {
  return gameRating + PUZZLE_BONUS + driftAfter(gameRating, results) - EASIER_BY;
}
