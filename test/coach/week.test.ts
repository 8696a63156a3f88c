import { expect, test } from 'vitest';
import { simulateGames } from '../../src/app/model/simulate.js';
import { parseDay } from '../../src/base/calendar.js';
import { DAY_MS } from '../../src/base/time.js';
import { highlightsOf } from '../../src/coach/club/leaderboard/highlights.js';
import { withEarlierMonths } from '../../src/coach/club/summary/months.js';
import { visitsToMend } from '../../src/coach/findings/mended.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { clockMeasure, clockTasks, isOnTarget } from '../../src/coach/training/week/clockTask.js';
import { lastDayOf } from '../../src/coach/training/week/plan.js';
import { isTimeToRemind } from '../../src/coach/training/week/reminders.js';
import { range } from '../../src/stats/group.js';
import { rosterCsv } from '../../src/view/rosterCsv.js';
import { defaultModel } from '../support/games.js';
import { coached } from '../support/players.js';

const dayOf = (date) => Date.parse(date) / DAY_MS;

test.each([
  ['2026-03-02T00:30Z', 'UTC', '2026-03-08'],
  ['2026-03-05T23:00Z', 'UTC', '2026-03-08'],
  ['2026-03-05T23:00Z', 'Europe/Berlin', '2026-03-15'],
  ['2026-03-08T12:00Z', 'UTC', '2026-03-15'],
  // Thursday 23:30 before the clocks go forward, and Friday 00:30 before they go back.
  ['2026-03-26T22:30Z', 'Europe/Berlin', '2026-03-29'],
  ['2026-10-22T22:30Z', 'Europe/Berlin', '2026-11-01'],
])('a plan made at %s in %s lasts until %s', (at, timeZone, last) => {
  expect(lastDayOf({ madeAtMs: Date.parse(at), timeZone })).toBe(dayOf(last));
});

test.each([
  ['Thursday', '2026-03-12'],
  [' fri ', '2026-03-06'],
  ['mon', '2026-03-09'],
  ['Today', '2026-03-05'],
  ['tomorrow', '2026-03-06'],
  ['2026-04-01', '2026-04-01'],
  ['2026-02-30', undefined],
  ['4/3/2026', undefined],
  ['', undefined],
])('on Thursday 5 March, "%s" is %s', (typed, date) => {
  expect(parseDay(typed, dayOf('2026-03-05'))).toBe(date && dayOf(date));
});

test('a reminder for 23:00 may come after midnight, and then comes on time the next evening', () => {
  const isTime = (now, sent) =>
    isTimeToRemind(
      { hour: 23, timeZone: 'UTC', planSentAtMs: Date.parse(sent), drillsSentAtMs: 0 },
      Date.parse(now),
    );
  expect([
    isTime('2026-03-03T00:30Z', '2026-03-01T23:00Z'),
    isTime('2026-03-03T00:30Z', '2026-03-02T23:00Z'),
    isTime('2026-03-03T23:00Z', '2026-03-03T00:30Z'),
  ]).toEqual([true, false, true]);
});

test('a rarer mistake takes more sound games to count as mended', () => {
  expect([visitsToMend(9, 9), visitsToMend(2, 2), visitsToMend(5, 9), visitsToMend(2, 19)]).toEqual([
    2, 3, 4, 22,
  ]);
});

test('a slow opening becomes a target half way to the peers, which quicker games meet', () => {
  const sampleAt = (openingPace) =>
    sampleOf('Slow', simulateGames(defaultModel(), { name: 'Slow', rating: 1500, openingPace }, 60), {
      maxGames: 300,
    });
  const [{ task }] = clockTasks(coached(sampleAt(4)));
  const meets = (pace, games) => isOnTarget(task, clockMeasure(task, sampleAt(pace).games.slice(0, games)));
  expect([task.habit, meets(4, 20), meets(1, 20), meets(1, 2)]).toEqual(['slowOpening', false, true, false]);
});

test('a clean week is against the own baseline, more games win nothing, and a bad week is not shown', () => {
  const memberWith = (name, usual, now, games) => ({
    name,
    summary: {
      mended: [],
      losses: [...range(games).map(() => [9, now]), ...range(30).map(() => [0, usual])],
    },
  });
  const members = [
    memberWith('Grinder', 0.02, 0.015, 200),
    memberWith('Beginner', 0.06, 0.042, 10),
    memberWith('Master', 0.005, 0.005, 30),
    memberWith('Slipping', 0.02, 0.04, 30),
    memberWith('Lucky', 0.02, 0, 4),
  ];
  expect(highlightsOf(members, 5, 1).cleanest.map(({ name }) => name)).toEqual(['Beginner', 'Grinder']);
});

test('a month whose games have left the window keeps its fullest figure, for a year', () => {
  const months = (...pairs) => pairs.map(([month, games]) => ({ month, games }));
  expect(
    withEarlierMonths(months([20, 15], [21, 90]), months([9, 50], [19, 40], [20, 80], [21, 30])),
  ).toEqual(months([19, 40], [20, 80], [21, 90]));
});

test.each([
  ['-2-3', "'-2-3"],
  ['=A1', "'=A1"],
  ['007', "'007"],
  ['Mar-1', "'Mar-1"],
  ['true', "'true"],
  ['a,"b"', '"a,""b"""'],
  ['Marta', 'Marta'],
])('the name %s stays text in a spreadsheet', (name, cell) => {
  const row = {
    student: { name },
    unprovenSites: [],
    games: 0,
    practisedDays: 0,
    homework: [],
    concerns: [],
  };
  expect(rosterCsv([row]).split('\r\n')[1]).toBe(`${cell},0,0,,,,,0,0,0,,`);
});
