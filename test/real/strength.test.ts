import { Matrix, solve } from 'ml-matrix';
import { afterAll, expect, test } from 'vitest';
import { coach, scanOpenings } from '../../src/app/reports/analysis.js';
import {
  STRENGTH_WEIGHTS,
  strengthFeatures,
  strengthOf,
  usualSpeedGroup,
} from '../../src/coach/player/strength.js';
import { readGameFile } from '../../src/games/files.js';
import { Corpus } from '../../src/model/corpus/corpus.js';
import { fitLevel } from '../../src/model/level/fit.js';
import { levelOf } from '../../src/model/level/level.js';
import { SPEED_GROUPS } from '../../src/model/players/bands.js';
import { meanRating } from '../../src/model/players/playerGame.js';
import { bootstrap } from '../../src/stats/bootstrap.js';
import { spearman } from '../../src/stats/correlation.js';
import { mean } from '../../src/stats/describe.js';
import { collect } from '../support/games.js';
import { dataPath, dayGames, regularsIn } from './data.js';
import { openAnalysis } from './engine.js';

const FITTED = { rapid: 300, blitz: 150, bullet: 60 };
const HELD_OUT = 250;
const SCANNED_GAMES = 30;

const analysis = openAnalysis();
afterAll(() => analysis.close());

async function scanned(samples) {
  const players = samples.map((sample) => coach(analysis, sample));
  for (const player of players)
    await scanOpenings(analysis, player, player.sample.games.slice(0, SCANNED_GAMES), () => {});
  return players;
}

/** None of these players has a game in the fit of the level. */
function levelWithout(samples, games) {
  const names = new Set(samples.map(({ name }) => name));
  const corpus = new Corpus();
  corpus.add(
    'games',
    games.filter(({ players }) => !names.has(players.white.name) && !names.has(players.black.name)),
  );
  return fitLevel(corpus.games.table());
}

function leastSquares(players, level) {
  const rows = players.map(({ sample: { games }, scans }) => [
    ...SPEED_GROUPS.map((group) => Number(group === usualSpeedGroup(games))),
    ...Object.values(strengthFeatures(levelOf(level, games).value, scans(games))),
  ]);
  const ratings = Matrix.columnVector(players.map(({ sample }) => meanRating(sample.games)));
  return solve(new Matrix(rows), ratings, true).to1DArray();
}

test('strength goes with the rating of rapid players whom nothing was fitted on', async () => {
  const rapidGames = await collect(readGameFile(dataPath('lichess-rapid-evals.ndjson.zst')));
  const rapid = regularsIn(rapidGames, FITTED.rapid + HELD_OUT);
  const ofDay = regularsIn(await dayGames(), 1500);
  const keepingTo = (speed) =>
    ofDay
      .filter(({ games }) => games.filter((game) => game.speed === speed).length >= 0.9 * games.length)
      .slice(0, FITTED[speed]);
  const fitted = [...rapid.slice(0, FITTED.rapid), ...keepingTo('blitz'), ...keepingTo('bullet')];
  const heldOut = rapid
    .slice(FITTED.rapid)
    .map((sample) => ({ ...sample, games: sample.games.slice(0, SCANNED_GAMES) }));
  const level = levelWithout([...fitted, ...heldOut], [...(await dayGames()), ...rapidGames]);

  const weights = leastSquares(await scanned(fitted), level);
  console.log('weights', weights);
  for (const [i, weight] of Object.values(STRENGTH_WEIGHTS).entries())
    expect.soft(Math.abs(weights[i] / weight - 1)).toBeLessThan(0.1);

  const players = (await scanned(heldOut)).map(({ sample: { games }, scans }) => {
    const { value, margin } = strengthOf(level, games, scans);
    return { rating: meanRating(games), level: levelOf(level, games).value, strength: value, margin };
  });
  const withRating = (key) =>
    bootstrap(players, (some) =>
      spearman(
        some.map((each) => each[key]),
        some.map(({ rating }) => rating),
      ),
    );
  const errorOf = (key) => Math.sqrt(mean(players.map((each) => (each[key] - each.rating) ** 2)));
  console.log({
    strength: withRating('strength'),
    level: withRating('level'),
    errors: [errorOf('strength'), errorOf('level')],
    covered: mean(
      players.map(({ strength, rating, margin }) => Number(Math.abs(strength - rating) <= margin)),
    ),
  });
  expect(withRating('strength').value).toBeGreaterThanOrEqual(0.78);
});
