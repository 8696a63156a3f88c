import { expect, test } from 'vitest';
import { timeProfile } from '../../src/coach/clock/timeProfile.js';
import { hasLichessRating } from '../../src/coach/player/peerGroup.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { moveSeconds } from '../../src/games/moveTimes.js';
import { range } from '../../src/stats/group.js';
import { plainText } from '../../src/view/plain.js';
import { problemSentence } from '../../src/view/problems.js';
import { CLUB, hms, SANS, timedPgn } from '../support/clubGames.js';
import { pgn, problemOf, read } from '../support/games.js';
import { coached } from '../support/players.js';

const first = async (text) => (await read(text))[0];
const control = (baseSeconds, incrementSeconds, more = {}) => ({ baseSeconds, incrementSeconds, ...more });
const staged = (base, increment, ...stages) =>
  control(base, increment, {
    stages: stages.map(([afterMove, addedSeconds, incrementSeconds = increment]) => ({
      afterMove,
      addedSeconds,
      incrementSeconds,
    })),
  });
const whiteSeconds = (game) => moveSeconds(game).filter((_, ply) => ply % 2 === 0);

test.each([
  ['45+15', control(2700, 15)],
  ['60', control(3600, 0)],
  ['120+30', control(7200, 30)],
  ['120+1', control(120, 1)],
  ['180+2', control(180, 2)],
  ['120+0', undefined],
  ['10+0.1', control(10, 0.1)],
  ['G/90;+30', control(5400, 30)],
  ['G/45 d5', control(2700, 0, { delaySeconds: 5 })],
  ['G60;d10', control(3600, 0, { delaySeconds: 10 })],
  ['G/120', control(7200, 0)],
  ['G/25 inc 5', control(1500, 5)],
  ['1800d5', control(1800, 0, { delaySeconds: 5 })],
  ['30 min, 5 sec delay', control(1800, 0, { delaySeconds: 5 })],
  ['5|5', control(300, 5)],
  ['10 | 0', control(600, 0)],
  ['15 min/game + 10 sec/move', control(900, 10)],
  ['3 Minutes with 2 seconds increment', control(180, 2)],
  ['60m+30s', control(3600, 30)],
  [`90' + 30''`, control(5400, 30)],
  ['1h30 + 30s', control(5400, 30)],
  ['1:30:00+30', control(5400, 30)],
  ['2 hours', control(7200, 0)],
  ['Rapid 25+10', control(1500, 10)],
  ['15 Minuten + 5 Sekunden pro Zug', control(900, 5)],
  ['40/80, SD30; +30', staged(4800, 30, [40, 1800])],
  ['40/2, SD/1', staged(7200, 0, [40, 3600])],
  ['90+30+30', staged(5400, 30, [40, 1800])],
  ['90/40 moves + 30 + 30s', staged(5400, 30, [40, 1800])],
  ['90min + 30min/40 moves + 30s/move', staged(5400, 30, [40, 1800])],
  [
    '100 minutes for 40 moves, then 50 minutes for 20 moves, then 15 minutes, with 30 seconds a move from move 1',
    staged(6000, 30, [40, 3000], [60, 900]),
  ],
  ['120 min for 40 moves, then 30 min, and 30 sec from move 41', staged(7200, 0, [40, 1800, 30])],
  ['90:00+30', control(5400, 30)],
  ['01:30:00+30', control(5400, 30)],
  ['5:00+3', control(300, 3)],
  ['5400:30', undefined],
  ['40/2, 20/1, SD/30', staged(7200, 0, [40, 3600], [60, 1800])],
  ['2 Std/40 Züge + 1 Std Rest', staged(7200, 0, [40, 3600])],
  ['1 Std. 30 Min. + 30 Sek.', control(5400, 30)],
  ['1,5 h + 30 sek', control(5400, 30)],
  ['2 x 15 min', control(900, 0)],
  ['90/30', control(5400, 30)],
  ['5 3', control(300, 3)],
  ['40/5400+30;1800+30', staged(5400, 30, [40, 1800])],
  ['40/90+30;SD/30+30', staged(5400, 30, [40, 1800])],
  ['90m+30s/move, 30m after move 40', staged(5400, 30, [40, 1800])],
  ['1h30/40 + 30mn + 30s/coup', staged(5400, 30, [40, 1800])],
  [`90'/40+30'+30''`, staged(5400, 30, [40, 1800])],
  ['30 sec increment, 90 min', control(5400, 30)],
  ['G/30 td5', control(1800, 0, { delaySeconds: 5 })],
  ['2 timer', control(7200, 0)],
  ['3 Tage pro Zug', undefined],
  ['30 sec/move', undefined],
  ['10/50', undefined],
  ['Classical', undefined],
  ['3 days per move', undefined],
])('over the board, %s', async (TimeControl, expected) => {
  expect((await first(pgn('1. e4', { ...CLUB, TimeControl }))).timeControl).toEqual(expected);
});

test.each([
  ['ICC Birmingham ENG', '90+30', 5400, 'classical', false],
  ['Town Hall', '75+10', 4500, 'classical', false],
  ['https://lichess.org/broadcast/town-open/round-2/abcdefgh/ijklmnop', '25+10', 1500, 'rapid', false],
  ['https://lichess.org/study/abcdefgh/ijklmnop', '3+2', 180, 'blitz', false],
  ['lichess.org INT', '60+0', 60, 'bullet', false],
  ['FICS freechess.org', '120+12', 120, 'rapid', false],
  ['https://lichess.org/abcdefgh', '45+0', 45, 'bullet', true],
])('at %s, %s is %i seconds and %s', async (Site, TimeControl, baseSeconds, speed, isLichessRating) => {
  const game = await first(pgn('1. e4 e5', { Site, TimeControl, WhiteElo: 1800 }));
  const [side] = sampleOf('RookLift', [game], { maxGames: 1 }).games;
  expect([game.timeControl.baseSeconds, game.speed, hasLichessRating(side)]).toEqual([
    baseSeconds,
    speed,
    isLichessRating,
  ]);
});

const quickThenSlow = (move) => (move < 5 ? 1 : 20);

test.each([
  ['seconds after all', '60+5', { base: 60, increment: 5, think: () => 7 }, control(60, 5)],
  ['two hours', '120', { base: 7200, think: () => 70 }, control(7200, 0)],
  [
    'an increment that the tag leaves out',
    '3600',
    { base: 3600, increment: 30, think: quickThenSlow },
    control(3600, 30),
    'inferred',
  ],
  [
    'a play-off under the tag of the slow games',
    '5400+30',
    { base: 900, increment: 10, think: quickThenSlow },
    control(900, 10),
    'inferred',
  ],
  [
    'a shorter game than its tag',
    '5400+30',
    { base: 3600, increment: 30, think: quickThenSlow },
    control(3600, 30),
    'inferred',
  ],
  [
    'no tag, and seventy minutes',
    '',
    { base: 4200, increment: 10, think: quickThenSlow },
    control(4200, 10),
    'inferred',
  ],
  ['no tag, and no quick move', '', { base: 3600, increment: 30, think: () => 28 }, undefined, 'missing'],
  ['no tag', '', { base: 1500, increment: 10, think: quickThenSlow }, control(1500, 10), 'inferred'],
  ['no tag and no increment', '?', { base: 300, think: quickThenSlow }, control(300, 0), 'inferred'],
  [
    'no tag, and ninety minutes',
    '',
    { base: 5400, increment: 30, think: () => 80 },
    control(5400, 30),
    'inferred',
  ],
  [
    'no tag, and no sign of the increment',
    '',
    { base: 1500, increment: 10, think: () => 40 },
    undefined,
    'missing',
  ],
])('clocks decide: %s', async (_, TimeControl, clock, expected, controlNote = undefined) => {
  const game = await first(timedPgn({ TimeControl }, clock));
  expect([game.timeControl, game.controlNote]).toEqual([expected, controlNote]);
  expect(whiteSeconds(game).slice(1)).toEqual(range(10).map((i) => (expected ? clock.think(i + 2) : null)));
});

test('a time control that cannot be told is named as the cause', async () => {
  const games = await read(timedPgn({ TimeControl: 'as agreed' }, { base: 1500, think: () => 40 }).repeat(5));
  const problem = await problemOf(() => timeProfile(coached(sampleOf(CLUB.White, games, { maxGames: 9 }))));
  expect(plainText(problemSentence(problem))).toMatch(
    /^In 5 games with times, the TimeControl tag cannot be read/,
  );
});

test('clocks that never move are no clocks', async () => {
  const game = await first(
    timedPgn({ TimeControl: '90+30' }, { base: 5400, increment: 30, think: () => 30 }),
  );
  expect([game.timeControl, game.clocks]).toEqual([control(5400, 30), undefined]);
});

test('a delay is part of the time of a move, and a move within it is unknown', async () => {
  const game = await first(
    timedPgn({ TimeControl: 'G/30;d5' }, { base: 1800, think: (move) => (move === 3 ? 0 : 15) }),
  );
  expect(whiteSeconds(game).slice(0, 4)).toEqual([20, 20, null, 20]);
});

test('a DGT move without %emt took what its clock says, and half the time is no berserk', async () => {
  const comment = (left, spent) => `[%clk ${hms(left)}]${spent > 0 ? `} {[%emt ${hms(spent)}]` : ''}`;
  const think = (move) => [150, 0, 12][Math.min(2, move - 1)];
  const game = await first(timedPgn({ TimeControl: '300+3' }, { base: 300, increment: 3, think, comment }));
  expect(whiteSeconds(game).slice(0, 3)).toEqual([150, 0, 12]);
});

test('%timestamp is tenths of a second, and a column of zeros is no time at all', async () => {
  const stated = (comment) =>
    first(timedPgn({ Site: 'Chess.com', TimeControl: '300' }, { base: 300, think: () => 0, comment }));
  expect(whiteSeconds(await stated(() => '[%timestamp 37]'))[4]).toBe(3.7);
  expect(whiteSeconds(await stated(() => '[%emt 0:00:00]'))[4]).toBe(null);
});

test.each([4, 5, 8, 99])('the second period, earned at move 4, is added at move %i', async (at) => {
  const clock = { base: 1200, increment: 30, think: () => 100, added: (move) => (move === at ? 900 : 0) };
  expect(whiteSeconds(await first(timedPgn({ TimeControl: '4/1200+30:900+30' }, clock)))).toEqual(
    new Array(11).fill(100),
  );
});

test('a clock face shows hours and minutes, and then minutes and seconds', async () => {
  const comment = (left) => `[%clk ${left >= 1200 ? hms(left).slice(0, -3) : hms(left).slice(2)}]`;
  const game = await first(
    timedPgn({ TimeControl: '60+30' }, { base: 3600, increment: 30, think: () => 330, comment }),
  );
  expect(whiteSeconds(game)).toEqual(new Array(11).fill(330));
});

test.each([
  ['Lind ha ganado por tiempo', 'flag'],
  ['Lind a gagné au temps', 'flag'],
  ['Lind hat auf Zeit gewonnen', 'flag'],
  ['Lind venceu por tempo', 'flag'],
  ['Lind выиграл по времени', 'flag'],
  ['Lind wygrywa na czas', 'flag'],
  ['LIND WON ON TIME', 'flag'],
  ['time forfeit', 'timeForfeit'],
  ['Lind - time expired', 'flag'],
  ['Lind resigned, short of time', 'resignation'],
  ['Lind wins by default', 'forfeit'],
  ['Tempo ha ganado por abandono', 'resignation'],
  ['Tempo won by checkmate', 'other'],
  ['Lind won - game abandoned', 'left'],
])('"%s" is %s', async (Termination, ending) => {
  expect(
    (
      await first(
        pgn(SANS, {
          Site: 'Chess.com',
          White: Termination.split(' ')[0].replace('time', 'Lind'),
          Termination,
        }),
      )
    ).ending,
  ).toBe(ending);
});
