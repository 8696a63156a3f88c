import { Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { makePly } from '../../src/chess/line.js';
import { makeUci } from '../../src/chess/move.js';
import { difficultyFeatures, difficultyOf } from '../../src/coach/exercises/difficulty.js';
import { spearman } from '../../src/stats/correlation.js';
import { defaultModel } from '../support/games.js';
import { allPuzzles } from './explainedMoves.js';

async function solved(half) {
  return (await allPuzzles(half, 5000)).map(({ plies: [mistake], moves, rating }) => {
    const plies = [mistake];
    for (const uci of moves.slice(1)) {
      const { after, index } = plies.at(-1);
      plies.push(
        makePly(
          after,
          index + 1,
          legalMoves(after).find((move) => makeUci(move) === uci),
        ),
      );
    }
    return { rating, lastMoves: [mistake.move], solution: plies.slice(1) };
  });
}

test("difficulty follows the ratings of Lichess's puzzles that its weights were not fitted on", async () => {
  const model = defaultModel();
  const [tuning, held] = await Promise.all(['tuning', 'test'].map(solved));
  const features = new Matrix(
    tuning.map(({ lastMoves, solution }) => difficultyFeatures(model, lastMoves, solution)),
  );
  const weights = solve(features, Matrix.columnVector(tuning.map(({ rating }) => rating)));
  const against = (measure, puzzles = held) =>
    spearman(
      puzzles.map(measure),
      puzzles.map(({ rating }) => rating),
    );
  const difficulty = ({ lastMoves, solution }) => difficultyOf(model, lastMoves, solution);
  const figures = {
    weights: weights.to1DArray().map(Math.round),
    difficulty: against(difficulty),
    length: against(({ solution }) => solution.length),
    amongTwoMovers: against(
      difficulty,
      held.filter(({ solution }) => solution.length === 3),
    ),
  };
  console.log(figures);
  expect(figures.difficulty).toBeGreaterThanOrEqual(0.7);
  expect(figures.difficulty).toBeGreaterThan(figures.length);
});
