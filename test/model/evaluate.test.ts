import { expect, test } from 'vitest';
import { applyFilter, DEFAULT_FILTERS, dayOf, gameTest, PRESETS } from '../../src/model/corpus/filters.js';
import { adoptionOf, adoptionScores, observeAdoption } from '../../src/model/eval/adoption.js';
import { crossValidate } from '../../src/model/eval/evaluate.js';
import { findScore } from '../../src/model/eval/scorecard.js';
import { levelOf } from '../../src/model/level/level.js';
import { playerGameOf } from '../../src/model/players/playerGame.js';
import { bootstrap } from '../../src/stats/bootstrap.js';
import { adjustedRand, spearman } from '../../src/stats/correlation.js';
import { mean } from '../../src/stats/describe.js';
import { range } from '../../src/stats/group.js';
import { defaultModel, gameFrom } from '../support/games.js';
import { corpusOf, simulatedPopulation } from '../support/population.js';

test('the statistics agree with cases worked by hand', () => {
  expect(spearman([1, 2, 3, 4, 5], [1, 3, 2, 5, 40])).toBeCloseTo(0.9, 10);
  expect(spearman([1, 1, 2], [1, 2, 3])).toBeCloseTo(Math.sqrt(0.75), 10);
  expect([adjustedRand([0, 0, 1, 1], [7, 7, 3, 3]), adjustedRand([0, 0, 1, 1], [0, 1, 0, 1])]).toEqual([
    1,
    expect.closeTo(-0.5, 10),
  ]);
  const { value, low, high } = bootstrap(
    range(400).map((i) => i % 2),
    mean,
  );
  expect([value, high - low]).toEqual([0.5, expect.closeTo(2 * 1.96 * 0.025, 1)]);
});

test('precision, recall and F1 are counted over unplayed openings', () => {
  // Openings 1 and 2 neighbour 0; the player has 0, and takes up 1 and the unrelated 9.
  const neighbours = range(1000).map((node) => [[1, 2], [0], [0]][node] ?? []);
  const habits = {
    network: { players: 10, ubiquities: new Array(1000).fill(0), neighbours },
    forecast: { pulls: range(1000).map(() => []), blend: [0, 0, 0, 0, 0, 0] },
  };
  const player = observeAdoption(habits, {
    before: new Map([[0, 5]]),
    after: new Map([
      [0, 1],
      [1, 1],
      [9, 1],
    ]),
  });
  const players = new Array(30).fill(player);
  const scores = adoptionScores('online', players);
  expect(findScore(scores, 'forecast.online.f1', 'density').value).toBe(0.5);
  expect(findScore(scores, 'forecast.online.precision', 'density').value).toBe(0.2);
  expect(findScore(scores, 'forecast.online.f1', 'random').value).toBeCloseTo(4 / 1001, 4);
  expect(adoptionOf(players)).toMatchObject({
    best: { precision: 0.5, recall: 0.5 },
    curve: [
      [0.05, 0.001],
      [0.95, 0.5],
    ],
  });
});

test('cross-validation finds a real link to rating, and none when ratings are dealt at random', async () => {
  const games = simulatedPopulation(150, 20);
  const dealt = (player) => ({
    ...player,
    rating: 1000 + ((Number(player.name.split('_')[1]) * 7919) % 101) * 10,
  });
  const shuffled = games.map((game) => ({
    ...game,
    players: { white: dealt(game.players.white), black: dealt(game.players.black) },
  }));
  const level = async (list) => {
    const table = (await corpusOf(list)).games.table();
    // Simulated opponents play once each, at the member's rating: only the members are kept.
    const members = {
      ...table,
      players: table.players.map((player) => (table.names[player]?.startsWith('Member') ? player : -1)),
    };
    const corpus = { games: { table: () => members }, clocks: { scoredGames: [] } };
    return findScore(
      (await crossValidate(corpus, { ...DEFAULT_FILTERS, networks: { online: { minGames: 99 } } }, 5)).scores,
      'level.blitz',
    );
  };
  expect((await level(games)).low).toBeGreaterThan(0.1);
  expect((await level(shuffled)).low).toBeLessThan(0.1);
});

test("opening level reads neither ratings nor the opponent's moves", () => {
  const level = (moves, rating) =>
    levelOf(defaultModel().level, [
      { ...playerGameOf(gameFrom({ moves }), 'white'), rating, opponentRating: rating },
    ]).value;
  expect(level('d4 d5 c4 e6 Nc3', 800)).toBe(level('d4 h5 c4 a5 Nc3', 2800));
  expect(level('d4 d5 c4 e6 Nc3', 1500)).toBeGreaterThan(level('e4 e5 Qh5 Nc6 Bc4', 1500) + 100);
});

test("the paper's preset keeps its year, speed, ratings and counts", () => {
  const game = { speed: 'blitz', day: dayOf('2016-09-30'), rating: 2001, opponentRating: 2051 };
  const career = (changes = {}, each = 100) =>
    ['white', 'black'].flatMap((colour) => new Array(each).fill({ ...game, colour, ...changes }));
  const passes = (playerGames) =>
    applyFilter(PRESETS.paper.networks.online, playerGames.filter(gameTest(PRESETS.paper.games))) !==
    undefined;
  expect(passes(career())).toBe(true);
  const changes = [
    { speed: 'rapid' },
    { day: dayOf('2016-10-01') },
    { day: dayOf('2015-09-30') },
    { rating: 2000, opponentRating: 2000 },
    { opponentRating: 2052 },
  ];
  expect([career({}, 99), ...changes.map((change) => career(change))].map(passes)).toEqual(
    new Array(6).fill(false),
  );
});
