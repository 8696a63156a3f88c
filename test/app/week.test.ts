import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTimeZone, timeZonesLike } from '../../src/app/club/timeZones.js';
import { dayIn, dueWeek, startOfLastDaysMs, weekBeforeMs } from '../../src/base/calendar.js';

const QUARTER_HOUR_MS = 900_000;

/** The ticks in that span at which a new week falls due. */
function postTimes(schedule, from, days) {
  const times = [];
  let posted = dueWeek(schedule, Date.parse(from));
  for (let tick = 0; tick < days * 96; tick++) {
    const nowMs = Date.parse(from) + tick * QUARTER_HOUR_MS;
    if (dueWeek(schedule, nowMs) <= posted) continue;
    posted = dueWeek(schedule, nowMs);
    times.push(new Date(nowMs).toISOString().slice(5, 16));
  }
  return times;
}

test.each([
  [
    'an hour that spring skips',
    'Europe/Berlin',
    2,
    '2026-03-20',
    ['03-22T01:00', '03-29T01:00', '04-05T00:00'],
  ],
  [
    'an hour that autumn repeats',
    'Europe/Berlin',
    2,
    '2026-10-16',
    ['10-18T00:00', '10-25T00:00', '11-01T01:00'],
  ],
  ['a zone off the hour', 'Asia/Kathmandu', 9, '2026-03-20', ['03-22T03:15', '03-29T03:15', '04-05T03:15']],
  ['a zone in the west', 'America/St_Johns', 23, '2026-02-28', ['03-02T02:30', '03-09T01:30', '03-16T01:30']],
])('Sundays, with %s', (_, timeZone, hour, from, times) => {
  expect(postTimes({ weekday: 6, hour, timeZone }, from, 20)).toEqual(times);
});

test('any schedule posts once a week through a change of the clocks', () => {
  const schedule = fc.record({
    weekday: fc.nat(6),
    hour: fc.nat(23),
    timeZone: fc.constantFrom(...Intl.supportedValuesOf('timeZone')),
  });
  fc.assert(
    fc.property(schedule, (each) => {
      expect(postTimes(each, '2026-03-02T00:07Z', 42)).toHaveLength(6);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test.each([
  [' europe/berlin ', 'Europe/Berlin'],
  ['new york', 'America/New_York'],
  ['Kolkata', 'Asia/Kolkata'],
  ['kyiv', 'Europe/Kyiv'],
  ['Kathmandu', 'Asia/Kathmandu'],
  ['Ho Chi Minh', 'Asia/Ho_Chi_Minh'],
  ['São Paulo', 'America/Sao_Paulo'],
  ['Mumbai', 'Asia/Kolkata'],
  ['US/Eastern', 'America/New_York'],
  ['Mars', undefined],
])('the time zone %j', (typed, zone) => {
  expect(parseTimeZone(typed)).toBe(zone);
});

test('autocomplete finds a zone by the start of its city, under its present name or a former one', () => {
  for (const zone of [
    'Asia/Kolkata',
    'Europe/Kyiv',
    'Asia/Ho_Chi_Minh',
    ...Intl.supportedValuesOf('timeZone'),
  ]) {
    expect(timeZonesLike(zone.split('/').at(-1).slice(0, -1), 100)).toContain(zone);
    expect(parseTimeZone(zone)).toBe(zone);
  }
});

test('days and weeks have the numbers that the releases stored', () => {
  const atMs = Date.parse('2026-03-02T08:00Z');
  const weekAt = (hour) => dueWeek({ weekday: 0, hour, timeZone: 'Europe/Berlin' }, atMs);
  expect([weekAt(9), weekAt(10), dayIn('UTC', atMs), dayIn('Pacific/Honolulu', atMs)]).toEqual([
    2930, 2929, 20514, 20513,
  ]);
});

test('days and weeks are counted back on the wall clock', () => {
  const mondayMs = Date.parse('2026-03-30T09:00+02:00');
  expect(weekBeforeMs('Europe/Berlin', mondayMs)).toBe(Date.parse('2026-03-23T09:00+01:00'));
  expect(startOfLastDaysMs('Europe/Berlin', mondayMs, 14)).toBe(Date.parse('2026-03-17T00:00+01:00'));
  // Chile skips that midnight.
  expect(startOfLastDaysMs('America/Santiago', Date.parse('2026-09-07T12:00Z'), 2)).toBe(
    Date.parse('2026-09-06T01:00-03:00'),
  );
});
