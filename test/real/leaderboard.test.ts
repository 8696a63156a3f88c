import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fileSample } from '../../src/app/player/fileSample.js';
import { DAY_MS, WEEK_MS } from '../../src/base/time.js';
import { formOf } from '../../src/coach/club/leaderboard/form.js';
import { creditFunction, scoreOf } from '../../src/coach/club/leaderboard/score.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { readGameFile } from '../../src/games/files.js';
import { spearman } from '../../src/stats/correlation.js';
import { mean, quantile } from '../../src/stats/describe.js';
import { groupBy } from '../../src/stats/group.js';
import { seededRandom } from '../../src/stats/random.js';
import { collect, defaultModel } from '../support/games.js';
import { gamingGains } from '../support/gaming.js';
import { dataPath, dayGames, playerOf } from './data.js';

function regularsIn(games) {
  const seats = games.flatMap((game) => Object.values(game.players).map(({ name }) => ({ name, game })));
  return [...groupBy(seats, ({ name }) => name)]
    .filter(([name, own]) => name && own.length >= 20)
    .map(
      ([name, own]) =>
        sampleOf(
          name,
          own.map(({ game }) => game),
          { maxGames: own.length },
        ).games,
    )
    .filter(({ length }) => length >= 20);
}

/** Within two standard errors of 95%, on either side. */
function expectCalibrated(agreeing, pairs) {
  expect(Math.abs(agreeing - 0.95)).toBeLessThanOrEqual(2 * Math.sqrt((0.95 * 0.05) / pairs));
}

test.each([
  ['the day', dayGames],
  ['rapid', () => collect(readGameFile(dataPath('lichess-rapid-evals.ndjson.zst')))],
])('among the players of %s, rare gambits played badly do not pay, and margins hold', async (name, load) => {
  const model = defaultModel();
  const population = regularsIn(await load());
  const [exact, lucky] = [undefined, seededRandom(1)].map((random) =>
    gamingGains(model, population, -0.1, random),
  );
  const credit = creditFunction(model);
  const busy = population.filter(({ length }) => length >= 40).map((played) => played.map(credit));
  const [a, b] = [0, 1].map((half) =>
    busy.map((games) =>
      scoreOf(
        model,
        games.filter((_, i) => (i >> 1) % 2 === half),
      ),
    ),
  );
  const agreeing = mean(
    a.map((one, i) =>
      Number(Math.abs(one.value - b[i].value) < 1.96 * Math.hypot(one.standardError, b[i].standardError)),
    ),
  );
  const values = (scores) => scores.map(({ value }) => value);
  console.info(name, {
    players: population.length,
    gains: [exact, lucky].map((gains) => [
      gains.length,
      mean(gains),
      quantile(gains, 0.5),
      quantile(gains, 0.9),
    ]),
    busy: busy.length,
    splitHalf: spearman(values(a), values(b)),
    agreeing,
    wholeOverHalf: mean(busy.map((games) => scoreOf(model, games).value)) - mean(values([...a, ...b])),
  });
  expect(mean(exact)).toBeLessThanOrEqual(10);
  expect(mean(lucky)).toBeLessThanOrEqual(10);
  expectCalibrated(agreeing, busy.length);
});

test("over real histories, a week moves a member's figure little", async () => {
  const steps = [];
  for (const file of readdirSync(dataPath('histories'))) {
    const sample = await fileSample([dataPath('histories', file)], playerOf(file), { maxGames: 3000 });
    // Chess.com's PGN does not say whether a game was rated.
    const played = sample.games.map((each) => ({ ...each, game: { ...each.game, rated: true } }));
    const unweighted = (atMs) => {
      const month = played.filter(
        ({ game }) => game.playedAtMs <= atMs && game.playedAtMs > atMs - 30 * DAY_MS,
      );
      return month.length >= 20 ? scoreOf(defaultModel(), month.map(credit)).value : Number.NaN;
    };
    const credit = creditFunction(defaultModel());
    for (
      let atMs = played[0].game.playedAtMs;
      atMs > played.at(-1).game.playedAtMs + 97 * DAY_MS;
      atMs -= WEEK_MS
    ) {
      const ofMonth = Math.abs(unweighted(atMs) - unweighted(atMs - WEEK_MS));
      if (Number.isNaN(ofMonth)) continue;
      const { now, lastWeek } = formOf(defaultModel(), played, atMs);
      steps.push([Math.abs(now.value - lastWeek.value), ofMonth]);
    }
  }
  const [own, ofMonth] = [0, 1].map((i) => mean(steps.map((step) => step[i])));
  console.info({ weeks: steps.length, own, ofMonth });
  expect(own).toBeLessThan(ofMonth);
});
