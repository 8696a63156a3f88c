import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/base/time.js';
import { startClub } from '../support/club.js';
import { ADMIN, COACH_ROLE, member } from '../support/discord.js';
import { drillRightly } from '../support/drilling.js';
import { SHALLOW_ENGINE } from '../support/engine.js';
import { account, EPOCH_MS, manyJson } from '../support/games.js';
import { until } from '../support/until.js';

const ANNA = member(1);
const COACH = { ...member(9), ...ADMIN };

/** A server in that zone, with homework that is due today. Anna has yet to join its class. */
async function startClass(timezone, at) {
  const club = await startClub();
  const { discord, lichess } = club;
  let bot = await club.start(Date.parse(at));
  lichess.add('Anna', []);
  await discord.run('link', { username: 'Anna' }, ANNA);
  await discord.run('setup', { coach: COACH_ROLE, timezone }, COACH);
  return {
    ...club,
    set: await discord.run('class', { line: '1. e4', due: 'today' }, COACH),
    join: async () => discord.press(await discord.run('class', {}, ANNA), 'Join', ANNA),
    roster: async () => (await discord.run('class', {}, COACH)).words,
    async goTo(later) {
      await bot.stop();
      bot = await club.start(Date.parse(later));
    },
  };
}

test("homework for today is for the server's today, and not for one who joins tomorrow", async () => {
  const { set, join, roster, goTo } = await startClass('Pacific/Auckland', '2026-01-15T08:00+13:00');
  expect(set.words).toContain('Thursday 15 January');
  await goTo('2026-01-16T08:00+13:00');
  await join();
  expect(await roster()).toMatch(/^(?!.*omework).*Anna/s);
});

test("homework lasts to the end of the server's fourteenth day", async () => {
  const { join, roster, goTo, query } = await startClass('America/Los_Angeles', '2026-01-15T20:00-08:00');
  await join();
  await goTo('2026-01-29T23:00-08:00');
  expect(await roster()).toContain('homework overdue');
  await goTo('2026-01-30T00:05-08:00');
  await until(() => query('SELECT id FROM assignments').length === 0);
});

test('drills either side of midnight in India are on two days, and the roster counts fourteen', async () => {
  const club = await startClass('Asia/Kolkata', '2026-01-15T23:50+05:30');
  const { discord, join, roster, goTo } = club;
  const drill = async () => drillRightly(club, await discord.run('drill', {}, ANNA), ANNA, 1);
  await join();
  await drill();
  await goTo('2026-01-16T00:10+05:30');
  await discord.run('class', { line: '1. d4 d5', colour: 'black' }, COACH);
  await drill();
  expect(await roster()).toContain('drilled on 2 days');
  await goTo('2026-01-29T12:00+05:30');
  expect(await roster()).toContain('drilled on 1 day');
});

test("after a month down, the post names the last post's solver, and says nothing of last week", async () => {
  const { discord, lichess, start, enrol } = await startClub();
  const mondayMs = EPOCH_MS + 11 * DAY_MS + 9 * HOUR_MS;
  const players = { white: account('Rival'), black: account('RookLift') };
  lichess.add('RookLift', manyJson(6, { moves: 'e4 e5 Nf3 Nc6 Bc4 Bc5 Ng5 Qxg5', players }, 110));
  lichess.add('Solver', []);
  const first = await start(mondayMs - 6 * DAY_MS, SHALLOW_ENGINE);
  await discord.run('setup', {}, ADMIN);
  await enrol('RookLift', member(1));
  await enrol('Solver', member(2));
  await first.stop();
  const second = await start(mondayMs, SHALLOW_ENGINE);
  await discord.press(await until(() => discord.posts[0]), 'Qxg5', member(2));
  await second.stop();

  await start(mondayMs + 30 * DAY_MS, SHALLOW_ENGINE);
  const { words } = await until(() => discord.posts[1]);
  expect(words).toContain("Solved the last post's position**: Solver");
  expect(words).not.toMatch(/last week/i);
});
