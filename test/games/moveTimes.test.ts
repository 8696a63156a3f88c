import { expect, test } from 'vitest';
import { berserkSides, moveSeconds } from '../../src/games/moveTimes.js';
import { speedOf } from '../../src/games/timeControl.js';
import { gameFrom, pgn, read } from '../support/games.js';

const timed = (initial, increment, seconds, more = {}) =>
  gameFrom({ clock: { initial, increment }, clocks: seconds.map((each) => each * 100), ...more });

const MATE = { moves: 'f3 e5 g4 Qh4#', status: 'mate', winner: 'black' };

test('a move takes the fall of the clock plus the increment, and first moves take nothing', () => {
  expect(moveSeconds(timed(180, 2, [180.03, 180.03, 177.03, 181.55, 170]))).toEqual([0, 0, 5, 0.48]);
});

test('berserk cancels the increment for that side alone', () => {
  expect(moveSeconds(timed(180, 2, [90, 180, 87, 177, 80]))).toEqual([0, 0, 3, 5]);
});

test("berserk's penalty is not thought", () => {
  const game = timed(60, 0, [30, 60, 29, 58, 20]);
  expect(berserkSides(game)).toEqual({ white: true, black: false });
  expect(moveSeconds(game)).toEqual([0, 0, 1, 2]);
});

test('a mating move earns no increment', async () => {
  expect(moveSeconds(timed(40, 2, [40, 40, 40, 38.5], MATE)).at(-1)).toBe(1.5);
  const moves = '1. f3 {[%clk 0:00:40]} e5 {[%clk 0:00:40]} 2. g4 {[%clk 0:00:40]} Qh4 {[%clk 0:00:38.5]}';
  const [game] = await read(pgn(moves, { TimeControl: '40+2', Result: '0-1' }));
  expect(moveSeconds(game)).toEqual([0, 0, 2, 1.5]);
});

test('the extra clock entry after a flag is not a move', () => {
  const moves = 'Nc3 Nc6 Nb1 Nb8 '.repeat(10).trim();
  const clocks = Array.from({ length: 41 }, (_, ply) => (ply === 40 ? 0 : 60 - Math.floor(ply / 2)));
  const game = timed(60, 0, clocks, { moves, status: 'outoftime', winner: 'black' });
  expect(game.flaw).toBeUndefined();
  expect(moveSeconds(game)).toEqual([0, 0, ...new Array(38).fill(1)]);
});

test('a move during which time was given is unknown', () => {
  expect(moveSeconds(timed(300, 0, [100, 300, 108, 299.5, 90]))).toEqual([0, 0, null, 0.5]);
});

test('an instant move that rounding puts below zero took no time', () => {
  expect(moveSeconds(timed(300, 3, [300, 300, 304, 302.95, 290]))).toEqual([0, 0, 0, 0.05]);
});

test('correspondence has no move times', () => {
  expect(moveSeconds(gameFrom({ speed: 'correspondence', daysPerTurn: 3, clock: undefined }))).toEqual([
    null,
    null,
    null,
    null,
  ]);
});

test('Chess.com times first moves, and they earn the increment', async () => {
  const moves = '1. e4 {[%clk 0:03:01.9]} 1... e5 {[%clk 0:02:56.5]} 2. Nf3 {[%clk 0:03:02]}';
  const [game] = await read(pgn(moves, { Site: 'Chess.com', TimeControl: '180+2' }));
  expect(moveSeconds(game)).toEqual([0.1, 5.5, 1.9]);
});

test.each([
  [15, 0, 'ultraBullet'],
  [120, 1, 'bullet'],
  [180, 0, 'blitz'],
  [300, 4, 'blitz'],
  [300, 5, 'rapid'],
  [1500, 0, 'classical'],
])('%i+%i is %s', (baseSeconds, incrementSeconds, speed) => {
  expect(speedOf({ baseSeconds, incrementSeconds })).toBe(speed);
});
