import { afterAll, beforeAll, expect, test } from 'vitest';
import { coach, scanOpenings } from '../../src/app/reports/analysis.js';
import { moverAt } from '../../src/chess/colour.js';
import { scoreFor } from '../../src/chess/evaluation.js';
import { lossOf } from '../../src/coach/judge.js';
import { accuracyOf } from '../../src/coach/player/accuracy.js';
import { POINTS_PER_CHANCE } from '../../src/coach/player/results.js';
import { scalesOf } from '../../src/coach/player/scales.js';
import { readGameFile } from '../../src/games/files.js';
import { expectedPoints } from '../../src/model/players/expectation.js';
import { meanRating } from '../../src/model/players/playerGame.js';
import { bootstrap } from '../../src/stats/bootstrap.js';
import { spearman } from '../../src/stats/correlation.js';
import { mean, sum } from '../../src/stats/describe.js';
import { collect, defaultModel } from '../support/games.js';
import { dataPath, regularsIn } from './data.js';
import { openAnalysis } from './engine.js';

const SCANNED_PLAYERS = 300;

const analysis = openAnalysis();
let samples = [];

beforeAll(async () => {
  samples = regularsIn(await collect(readGameFile(dataPath('lichess-rapid-evals.ndjson.zst'))));
});

afterAll(() => analysis.close());

test('accuracy goes with rating', async () => {
  const players = [];
  for (const sample of samples.slice(0, SCANNED_PLAYERS)) {
    const player = coach(analysis, sample);
    await scanOpenings(analysis, player, sample.games, () => {});
    players.push({
      rating: meanRating(sample.games),
      accuracy: -accuracyOf(player).loss.value,
      fitness: scalesOf(defaultModel(), sample.games).fitness,
    });
  }
  const withRating = (key) =>
    bootstrap(players, (some) =>
      spearman(
        some.map((each) => each[key]),
        some.map(({ rating }) => rating),
      ),
    );
  console.log('Spearman with rating: accuracy', withRating('accuracy'), 'fitness', withRating('fitness'));
  expect(withRating('accuracy').value).toBeGreaterThanOrEqual(0.72);
});

/**
 * In the first ten moves, by Lichess's own evals, less the opponent's. A mistake that goes unpunished counts
 * for both sides, so one side's alone says little of the position that it got.
 */
function openingLoss({ game: { evals }, colour }) {
  const scores = [20, ...evals.slice(0, 20)];
  return sum(
    scores.slice(1).map((after, ply) => {
      const mover = moverAt(ply);
      const loss = lossOf({ before: scoreFor(mover, scores[ply]), after: scoreFor(mover, after) });
      return mover === colour ? loss : -loss;
    }),
  );
}

test('a cost is given at the rate that results show', () => {
  // Each player's own means are taken out, so that the slope is not that between stronger and weaker players.
  const players = samples.map(({ games: played }) => {
    const games = played.filter(
      ({ game }) => game.evals?.length >= 20 && !game.evals.slice(0, 20).includes(null),
    );
    const centred = (values) => values.map((value) => value - mean(values));
    const losses = centred(games.map(openingLoss));
    const surplus = centred(
      games.map((game) => game.points - expectedPoints(defaultModel().expectation, game)),
    );
    return {
      products: sum(losses.map((loss, i) => loss * surplus[i])),
      squares: sum(losses.map((loss) => loss * loss)),
    };
  });
  const rate = bootstrap(
    players,
    (some) => -sum(some.map(({ products }) => products)) / sum(some.map(({ squares }) => squares)),
  );
  console.log('points lost for a whole winning chance', rate);
  expect(POINTS_PER_CHANCE).toBeGreaterThan(rate.low);
  expect(POINTS_PER_CHANCE).toBeLessThan(rate.high);
});
