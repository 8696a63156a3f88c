import { Chess } from 'chess.js';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { moverAt } from '../../src/chess/colour.js';
import { replay } from '../../src/chess/replay.js';
import { weakLines } from '../../src/coach/findings/weakLines.js';
import { playedLines, sharedGames } from '../../src/coach/openings/lines.js';
import { graphsOf } from '../../src/coach/player/graphs.js';
import { findEngine } from '../../src/engine/find.js';
import { Engine } from '../../src/engine/uci.js';
import { expectedPoints } from '../../src/model/players/expectation.js';
import { mean } from '../../src/stats/describe.js';
import { countEach, range } from '../../src/stats/group.js';
import { seededRandom } from '../../src/stats/random.js';
import { suggestJson } from '../../src/view/json/suggest.js';
import { defaultModel, makeSans } from '../support/games.js';
import { coached } from '../support/players.js';
import { suggestedTo } from '../support/reports.js';
import { dayPlayers, exportedPlayers } from './data.js';
import { compareScreens } from './screens.js';

const model = defaultModel();
const samples = [];
const exported = [];
const advice = [];

beforeAll(async () => {
  exported.push(...(await exportedPlayers()));
  samples.push(...exported, ...(await dayPlayers(200)));
  advice.push(
    ...samples.map((sample) => ({
      sample,
      suggestions: suggestJson(suggestedTo(coached(sample))).suggestions,
    })),
  );
});

const epdAfter = (sans) => {
  const chess = new Chess();
  for (const san of sans) chess.move(san);
  return chess.fen().split(' ').slice(0, 4).join(' ');
};

test("every suggested line is legal, reachable and the player's own choice", () => {
  for (const { sample, suggestions } of advice) {
    expect([1, 2, 3], sample.name).toContain(suggestions.length);
    for (const { colour, moves, branchPly } of suggestions) {
      const position = epdAfter(moves.slice(0, branchPly));
      expect([position.split(' ')[1], epdAfter(moves).split(' ')[1] === colour[0]]).toEqual([
        colour[0],
        false,
      ]);
      const games = sample.games.filter((played) => played.colour === colour);
      const reached = games.filter(
        ({ game }) => epdAfter(makeSans(game.moves.slice(0, branchPly))) === position,
      );
      expect(reached.length / games.length).toBeGreaterThanOrEqual(0.03);
    }
  }
});

test('no suggestion goes to more than a quarter of the players', () => {
  for (const keyOf of [
    ({ moves, branchPly }) => moves.slice(0, branchPly + 1).join(' '),
    ({ colour, eco }) => `${eco}:${colour}`,
  ]) {
    const counts = countEach(advice.flatMap(({ suggestions }) => [...new Set(suggestions.map(keyOf))]));
    const [key, count] = [...counts].sort((a, b) => b[1] - a[1])[0];
    console.log(`commonest of ${counts.size} suggestions: ${key}, to ${count} of ${advice.length} players`);
    expect(count / advice.length).toBeLessThanOrEqual(0.25);
  }
});

const stockfish = findEngine(process.env.STOCKFISH_PATH);

test.runIf(stockfish)("every suggested line is sound by a deeper search than the model's", async () => {
  // At its low priority, the engine may wait long for the other test files.
  const engine = new Engine(stockfish, 600_000);
  onTestFinished(() => engine.close());
  const known = new Map();
  const value = async (sans, colour) => {
    if (!known.has(`${sans}`))
      known.set(`${sans}`, (await engine.search(replay(sans).board, 16, true)).centipawns);
    return (colour === 'white' ? 1 : -1) * known.get(`${sans}`);
  };
  const [ends, losses] = [[], []];
  for (const { colour, moves, branchPly } of advice.flatMap(({ suggestions }) => suggestions)) {
    ends.push(await value(moves, colour));
    losses.push(
      (await value(moves.slice(0, branchPly), colour)) - (await value(moves.slice(0, branchPly + 1), colour)),
    );
  }
  console.log(
    `${ends.length} suggestions: worst end ${Math.min(...ends)} cp, greatest loss ${Math.max(...losses)} cp`,
  );
  expect(Math.min(...ends)).toBeGreaterThanOrEqual(-80);
  expect(Math.max(...losses)).toBeLessThanOrEqual(50);
});

test.runIf(stockfish)('with the engine too, no two screens name different moves', async () => {
  const engine = new Engine(stockfish, 600_000);
  onTestFinished(() => engine.close());
  expect((await compareScreens(engine)).contradictions).toEqual([]);
});

/** Simulated results on real games: drawn from rating expectation, less `shortfall` in the `planted` games. */
function redraw(played, random, planted = new Set(), shortfall = 0) {
  return played.map((each) => {
    const expected = expectedPoints(model.expectation, each) - (planted.has(each) ? shortfall : 0);
    const luck = random();
    return { ...each, points: luck < 0.05 ? 0.5 : Number(luck < expected + 0.025) };
  });
}

const leaksIn = (played) => weakLines(coached({ games: played })).filter(({ isLeak }) => isLeak);

test('with results drawn by chance, a leak is claimed for at most one player in ten', () => {
  const random = seededRandom(1);
  const rate = (players, draws) =>
    mean(
      players.flatMap(({ games: played }) =>
        range(draws).map(() => Number(leaksIn(redraw(played, random)).length > 0)),
      ),
    );
  const rates = [rate(samples, 3), rate(exported, 50)];
  console.log(`false leaks, among all players and among those with full exports: ${rates}`);
  expect(Math.max(...rates)).toBeLessThanOrEqual(0.1);
});

test('a planted leak of 40 games at 30 points under expectation is found four times in five', () => {
  const random = seededRandom(2);
  const trials = samples.flatMap(({ games: played }) => {
    const lines = playedLines(graphsOf(played), 40).filter(
      ({ colour, line }) => moverAt(line.length) !== colour,
    );
    const line = lines.sort((a, b) => a.games.length - b.games.length)[0];
    if (!line) return [];
    // The line is trimmed to exactly 40 games.
    const kept = played.filter((each) => !line.games.slice(40).includes(each));
    return range(10).map(() => {
      const games = redraw(kept, random, new Set(line.games), 0.3);
      const planted = { games: games.filter((_, i) => line.games.includes(kept[i])) };
      return Number(
        leaksIn(games).some((leak) => 2 * sharedGames(leak.games, planted.games).length >= leak.games.length),
      );
    });
  });
  console.log(`planted leaks found: ${mean(trials)} of ${trials.length}`);
  expect(trials.length).toBeGreaterThanOrEqual(80);
  expect(mean(trials)).toBeGreaterThanOrEqual(0.8);
});
