import { expect, test } from 'vitest';
import { fileSample } from '../../src/app/player/fileSample.js';
import { timeProfile } from '../../src/coach/clock/timeProfile.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { gamesFooter } from '../../src/view/words.js';
import { account, gameFrom, lichessJson, ndjson, pgn, problemOf, read, tempFile } from '../support/games.js';
import { coached } from '../support/players.js';
import { repertoireOf } from '../support/reports.js';

const WINDOW = { maxGames: 300 };
const sample = (name, overrides) => sampleOf(name, overrides.map(gameFrom), WINDOW);

test('a name matches in any case, and matching neither side is an error', async () => {
  const file = tempFile(
    'games',
    ndjson([lichessJson({ players: { white: account('rooklift'), black: account('Rival') } })]),
  );
  expect((await fileSample([file], 'RookLift', WINDOW)).games.map(({ colour }) => colour)).toEqual(['white']);
  expect(await problemOf(fileSample([file], 'RookLif', WINDOW))).toMatchObject({ kind: 'notInFile' });
});

test('opponents without an account, and bots, are skipped and counted', () => {
  const against = (white) => ({ players: { white, black: account('RookLift') } });
  const bot = { user: { id: 'engine', name: 'Engine', title: 'BOT' }, rating: 2000 };
  expect(sample('RookLift', [against({ aiLevel: 3 }), against({}), against(bot), {}])).toMatchObject({
    games: [{ colour: 'white' }],
    skipped: { ai: 1, anonymous: 1, bot: 1 },
  });
});

test.each(['crazyhouse', 'threeCheck', 'kingOfTheHill', 'somethingNew'])(
  '%s is skipped though it has an opening name',
  (variant) => {
    const game = { variant, moves: 'e4 c5', opening: { eco: 'B20', name: 'Sicilian Defense', ply: 2 } };
    expect(sample('RookLift', [game])).toMatchObject({ games: [], skipped: { variant: 1 } });
  },
);

test('unfinished games are skipped, even with a winner', () => {
  const games = [
    { status: 'started', winner: undefined },
    { status: 'aborted', winner: undefined },
    { status: 'noStart', moves: '' },
  ];
  expect(sample('RookLift', games).skipped).toEqual({ unfinished: 3 });
});

test('custom starts are counted, and no opening is called "?"', async () => {
  const custom = pgn('1. Kd2', { FEN: '4k3/8/8/8/8/8/8/4K3 w - - 0 1', SetUp: 1, ECO: '?', Opening: '?' });
  const report = repertoireOf(
    coached(sampleOf('RookLift', await read(pgn('1. e4 c5').repeat(7) + custom.repeat(3)), WINDOW)),
  );
  expect(gamesFooter(report.games)).toBe('7 games used, 3 skipped (3 custom starts)');
  expect(report.white.openings).toMatchObject([{ name: 'Sicilian Defense', games: 7, score: 1 }]);
});

test('the window is the latest games, whichever way the file runs', () => {
  const games = [0, 1, 2, 3].map((index) => gameFrom({ speed: index === 3 ? 'rapid' : 'blitz' }, index));
  const ids = (list, window) => sampleOf('RookLift', list, window).games.map(({ game }) => game.id);
  expect(ids(games, { maxGames: 2 })).toEqual(['game0003', 'game0002']);
  expect(ids(games.toReversed(), { maxGames: 2, speed: 'blitz' })).toEqual(['game0002', 'game0001']);
});

test('correspondence counts for openings, and stays out of the time profile with berserk games', () => {
  const timed = { clocks: [18_000, 18_000, 17_700, 17_900, 17_000] };
  const slow = { speed: 'correspondence', daysPerTurn: 2, clock: undefined };
  const games = sample('RookLift', [
    ...new Array(6).fill(timed),
    slow,
    slow,
    { clocks: [9000, 18_000, 8700, 17_900, 8000] },
  ]);
  expect(repertoireOf(coached(games)).games.used).toBe(9);
  const profile = timeProfile(coached(games));
  expect(profile.games).toMatchObject({ used: 6, skipped: { 'no clocks': 2, berserk: 1 } });
  expect(profile.moves).toMatchObject([{ move: 2, seconds: 5 }]);
  JSON.stringify(profile, (key, value) => {
    expect(value, key).not.toBeNaN();
    return value;
  });
});
