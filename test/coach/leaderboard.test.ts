import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/time.js';
import { formOf } from '../../src/coach/club/leaderboard/form.js';
import { leaderboardOf } from '../../src/coach/club/leaderboard/ranking.js';
import { creditFunction, scoreOf } from '../../src/coach/club/leaderboard/score.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { mean } from '../../src/stats/describe.js';
import { range } from '../../src/stats/group.js';
import { seededRandom } from '../../src/stats/random.js';
import { account, defaultModel, EPOCH_MS, gameFrom } from '../support/games.js';
import { gamingGains, RARE_GAMBIT } from '../support/gaming.js';
import { simulatedPopulation } from '../support/population.js';

const model = defaultModel();
const credit = creditFunction(model);
const NOW_MS = EPOCH_MS + 40 * DAY_MS;
const COMMON = 'e4 e5 Nf3 Nc6 Bc4 Bc5';

const playedIn = (games, name = 'RookLift') => sampleOf(name, games, { maxGames: 9999 }).games;
const creditFor = (moves, name = 'RookLift') => credit(playedIn([gameFrom({ moves })], name)[0]).credit;

/** Wins and losses in turn. */
function gamesOn(daysAgo, count, overrides = {}) {
  return range(count).map((i) =>
    gameFrom({
      moves: COMMON,
      createdAt: NOW_MS - daysAgo * DAY_MS - i,
      winner: i % 2 ? 'black' : 'white',
      ...overrides,
    }),
  );
}

const members = simulatedPopulation(200, 100);
const population = range(200).map((i) => playedIn(members.slice(100 * i, 100 * i + 100), `Member_${i}`));

test('credit is capped, and a line that is unsound for the player earns the least', () => {
  const lowest = Math.min(...model.fitness.credit);
  const latvian = 'e4 e5 Nf3 f5';
  expect(creditFor(RARE_GAMBIT)).toBe(1);
  expect(creditFor(latvian, 'Rival')).toBe(lowest);
  expect(creditFor(latvian, 'RookLift')).toBeGreaterThan(lowest);
});

test('playing twice as many games changes nothing', () => {
  for (const played of population.slice(0, 20)) {
    const [once, twice] = [played, [...played, ...played]].map((games) => scoreOf(model, games.map(credit)));
    expect(twice.value).toBeCloseTo(once.value, 9);
    expect(twice.standardError).toBeLessThan(once.standardError);
  }
});

test('a median player who moves half their games to a rare gambit, ten points under expectation, gains at most ten percentiles', () => {
  expect(mean(gamingGains(model, population, -0.1))).toBeLessThanOrEqual(10);
  // The same switch, played well, is what the board is meant to reward.
  expect(mean(gamingGains(model, population, 0.05))).toBeGreaterThan(25);
});

test('only rated games against people, of the chosen speed, in the window, count', () => {
  const games = [
    ...gamesOn(1, 12),
    ...gamesOn(20, 10),
    ...gamesOn(93, 14),
    ...gamesOn(98, 5),
    ...gamesOn(2, 3, { speed: 'bullet' }),
    ...gamesOn(2, 5, { rated: false }),
    ...gamesOn(2, 5, {
      players: { white: account('RookLift'), black: { user: { name: 'Maia', title: 'BOT' } } },
    }),
  ];
  const counts = (speed) =>
    ['now', 'lastWeek', 'week'].map((span) => formOf(model, playedIn(games), NOW_MS, speed)[span]?.games);
  expect(counts(undefined)).toEqual([25, 24, 15]);
  expect(counts('blitz')).toEqual([22, 24, 12]);
  expect(counts('bullet')).toEqual([undefined, undefined, undefined]);
});

test('a game counts half after 45 days', () => {
  const fitnessIn = (games) => formOf(model, playedIn(games), NOW_MS).now.value;
  const rare = (daysAgo, count) => gamesOn(daysAgo, count, { moves: RARE_GAMBIT, winner: 'white' });
  const common = gamesOn(1, 20, { winner: 'white' });
  expect(fitnessIn([...common, ...rare(46, 20)])).toBeCloseTo(fitnessIn([...common, ...rare(1, 10)]), 3);
});

test('arrows compare the two windows, and the most improved need not be near the top', () => {
  const member = (name, games) => ({ id: name, name, ...formOf(model, playedIn(games), NOW_MS) });
  const board = leaderboardOf([
    member('Expert', gamesOn(10, 60, { moves: RARE_GAMBIT, winner: 'white' })),
    member('Steady', [...gamesOn(10, 60), ...gamesOn(1, 30)]),
    member('Learner', [
      ...gamesOn(10, 60, { moves: 'e4 e5 Qh5' }),
      ...gamesOn(1, 80, { moves: RARE_GAMBIT, winner: 'white' }),
    ]),
    member('Newcomer', gamesOn(1, 20)),
    member('Rare', gamesOn(1, 19)),
  ]);
  expect(board.rows.map(({ name, rank, lastRank }) => [name, rank, lastRank])).toEqual([
    ['Expert', 1, 1],
    ['Learner', 2, 3],
    ['Steady', 3, 2],
    ['Newcomer', 3, undefined],
  ]);
  expect([board.mostImproved.name, board.unranked]).toEqual(['Learner', [{ id: 'Rare', games: 19 }]]);
});

test('a board of members who stay as they are seldom crowns one', () => {
  const random = seededRandom(1);
  const credited = population.map((played) => played.map(credit));
  const draw = (games, count) =>
    scoreOf(
      model,
      range(count).map(() => ({
        ...games[Math.floor(random() * games.length)],
        surplus: random() < 0.5 ? 0.48 : -0.48,
      })),
    );
  const crowned = range(100).filter(
    () =>
      leaderboardOf(credited.map((games) => ({ week: draw(games, 20), lastWeek: draw(games, 80) })))
        .mostImproved,
  );
  expect(crowned.length).toBeLessThanOrEqual(5);
});
