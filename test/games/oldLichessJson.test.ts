import { expect, test } from 'vitest';
import { moveSeconds } from '../../src/games/moveTimes.js';
import { lichessJson, ndjson, read } from '../support/games.js';

const seats = (white, black = { userId: 'bo', rating: 1400 }) => ({ players: { white, black } });
const ANN = { userId: 'ann', rating: 1500 };
const old = (overrides = {}, index = 0) => lichessJson({ ...seats(ANN), ...overrides }, index);
const readOne = async (json) => (await read(ndjson([json])))[0];

const TODAY = lichessJson(seats({ user: { id: 'ann' }, rating: 1500 }, { user: { id: 'bo' }, rating: 1400 }));
const WRITTEN = new Date(TODAY.createdAt).toISOString();

test.each([
  ['names in userId', {}],
  ['a username', seats({ user: { id: 'x', username: 'ann' }, rating: 1500 })],
  ['a timestamp', { createdAt: undefined, timestamp: TODAY.createdAt }],
  ['a time in seconds', { createdAt: TODAY.createdAt / 1000 }],
  ['a capital in its variant', { variant: 'Standard' }],
  ['a null name', seats({ user: { id: 'ann', name: null }, rating: 1500 })],
  ['a written date', { createdAt: WRITTEN }],
  ['a written date without its zone', { createdAt: WRITTEN.replace('T', ' ').slice(0, 19) }],
  ['a numbered status', { status: 31 }],
  ['objects for status and variant', { status: { id: 31, name: 'resign' }, variant: { key: 'standard' } }],
  ['a clock with a limit', { clock: { limit: 180, increment: 2 } }],
  ['no speed', { speed: undefined }],
])("a game with %s is read as today's", async (_, overrides) => {
  const game = await readOne(old(overrides));
  expect(game).toEqual(await readOne(TODAY));
  expect(game.players.white).toEqual({ name: 'ann', rating: 1500, kind: 'human' });
});

test.each([
  [{ userId: null }, { kind: 'anonymous' }],
  [{ userId: null, aiLevel: 3 }, { kind: 'ai' }],
  [{ ai: 3, name: 'Stockfish' }, { kind: 'ai' }],
  [{ name: 'Ann Lee' }, { kind: 'human', name: 'Ann Lee' }],
])('the player %j', async (white, player) => {
  expect((await readOne(old(seats(white)))).players.white).toEqual(player);
});

test.each([
  ['classical', { initial: 600, increment: 0 }, 'rapid'],
  ['classical', { initial: 1800, increment: 0 }, 'classical'],
  ['unlimited', undefined, 'correspondence'],
])('what was %s at %j is %s', async (speed, clock, expected) => {
  expect((await readOne(old({ speed, clock }))).speed).toBe(expected);
});

test.each([
  [{ moveCentis: [0, 250] }, { moveCentis: [0, 400] }],
  [{ moveTimes: [0, 25] }, { moveTimes: [0, 40] }],
])('move times as %j', async (white, black) => {
  const game = await readOne(old(seats({ ...ANN, ...white }, { userId: 'bo', ...black })));
  expect(moveSeconds(game)).toEqual([0, 0, 2.5, 4]);
});

const GAMES = [0, 1, 2].map((index) => old({}, index));

test.each([
  ['a list', { list: GAMES }],
  ['a page', { currentPage: 1, previousPage: null, maxPerPage: 10, currentPageResults: GAMES, nbPages: 2 }],
])('%s gives its games, however it is laid out or cut', async (_, page) => {
  const expected = await read(ndjson([...GAMES, ...GAMES]));
  for (const indent of [0, 2])
    for (const chunkBytes of [1, 10_000])
      expect(await read(`${JSON.stringify(page, null, indent)}\n`.repeat(2), chunkBytes)).toEqual(expected);
});
