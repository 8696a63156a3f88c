import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/base/time.js';
import { startClub } from '../support/club.js';
import { ADMIN, buttonsOf, member } from '../support/discord.js';
import { drillRightly } from '../support/drilling.js';
import { SHALLOW_ENGINE } from '../support/engine.js';
import { account, EPOCH_MS, manyJson } from '../support/games.js';
import { kill } from '../support/knightsClub.js';
import { until } from '../support/until.js';

const MONDAY_MS = EPOCH_MS + 4 * DAY_MS + 9 * HOUR_MS;
const ITALIAN = 'e4 e5 Nf3 Nc6 Bc4 Bc5';
const ME = member(1);

test('a plan stays for the week, ticks itself off, and the next says what the games showed', async () => {
  const club = await startClub();
  const { discord, lichess, start } = club;
  lichess.add('RookLift', [
    ...manyJson(1, { moves: `${ITALIAN} c3 Nf6` }),
    ...manyJson(6, { moves: `${ITALIAN} Ng5 Qxg5` }, 1),
  ]);
  let bot = await start(MONDAY_MS, SHALLOW_ENGINE);
  const restart = async (days) => {
    await bot.stop();
    bot = await start(MONDAY_MS + days * DAY_MS, SHALLOW_ENGINE);
    return discord.run('week');
  };
  expect((await discord.run('week')).words).toContain('`/link` first');
  const first = await discord.press(await discord.run('link', { username: 'RookLift' }), 'Plan my week');
  const [, move] = /⬜ \*\*1\) Learn 4\. ([\w-]+)\*\*.*4\. Ng5. there in 6 of 7 games/.exec(first.words);
  const numbered = buttonsOf(first).filter(({ label }) => /^\d\)/.test(label));
  expect([first.isPrivate, first.words.match(/⬜/g).length]).toEqual([true, numbered.length]);
  expect(first.attachments[0].description).toBe('The board after 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5');
  expect((await discord.press(first, 'Details')).words).toMatch(/Learn 4.*\(4 minutes\).*6 of 7 games/);

  await drillRightly(club, await discord.press(await discord.press(first, '1)'), 'Drill this'), ME, 1);
  lichess.games.push(...manyJson(2, { moves: `${ITALIAN} ${move} Nf6` }, 130));
  const sunday = await restart(6);
  expect(buttonsOf(sunday)).toEqual(buttonsOf(first));
  expect(sunday.words).toContain(
    `Learnt in a drill. The position came twice, and you played 4. ${move} both times.`,
  );
  expect(sunday.words).toMatch(/✅ \*\*1\)/);

  lichess.games.push(...manyJson(1, { moves: `${ITALIAN} ${move} d6` }, 255));
  const monday = await restart(7);
  expect(monday.words).toMatch(/Last week: 1 of \d done/);
  const next = await discord.press(monday, 'Details');
  expect(next.embeds[0].description).toMatch(/came 3 times.*every time\. That mistake is fixed/);
  expect(next.embeds[1].description).not.toContain(`Learn 4. ${move}`);
  expect((await discord.press(first, '1)')).words).toContain('earlier week');
});

test('a direct message comes only when asked for, at the hour, once though the bot dies, and stops', async () => {
  const { discord, lichess, start, query } = await startClub();
  lichess.add('RookLift', manyJson(8, { moves: 'e4 e5 Qh5 Nc6' }));
  let bot = await start(MONDAY_MS);
  const restart = async (atMs) => {
    await kill(bot);
    bot = await start(atMs);
    await discord.run('help');
  };
  await discord.run('link', { username: 'RookLift' });
  const settings = await discord.run('week', { hour: 20, timezone: 'Kolkata' });
  expect(settings.words).toMatch(/off.*off.*20:00, Asia.Kolkata/s);
  const eightMs = MONDAY_MS + 5.5 * HOUR_MS;
  await restart(eightMs);
  await discord.press(settings, 'Send me the plan');
  expect(discord.directs.splice(0).map(({ words }) => words)).toEqual([
    expect.stringContaining('will come here'),
  ]);
  await restart(eightMs + DAY_MS - HOUR_MS);
  await restart(eightMs + DAY_MS + 3.5 * HOUR_MS);
  expect(discord.directs).toEqual([]);

  discord.directErrors.set(ME.user, 40_003);
  await restart(eightMs + 2 * DAY_MS);
  await until(() => discord.refusedDirects === 1 && query('SELECT plan_sent_at FROM reminders')[0] === 0);
  discord.directErrors.clear();
  discord.postFaults.push('unanswered');
  await restart(eightMs + 2 * DAY_MS + HOUR_MS);
  const message = await until(() => discord.directs[0]);
  await restart(eightMs + 3 * DAY_MS);
  expect((await discord.press(message, 'Stop these', { isDirect: true })).words).toMatch(/off.*off/s);
  await restart(eightMs + 7 * DAY_MS);
  expect(discord.directs.map(({ words }) => words.slice(0, 9))).toEqual(['Your week']);
});

test('the position of the week has a name only by consent, and answers stay private', async () => {
  const { discord, lichess, start, enrol, query } = await startClub();
  const punished = (moves, from) =>
    manyJson(6, { moves, players: { white: account('Rival'), black: account('RookLift') } }, from);
  lichess.add('RookLift', punished(`${ITALIAN} Ng5 Qxg5`, 110));
  lichess.add('Solver', []);
  const first = await start(MONDAY_MS + DAY_MS, SHALLOW_ENGINE);
  await discord.run('setup', {}, ADMIN);
  await enrol('RookLift', ME);
  expect((await enrol('Solver', member(2))).words).toContain('Play 20 more games');
  await first.stop();

  const second = await start(MONDAY_MS + 7 * DAY_MS - 1000, SHALLOW_ENGINE);
  const post = await until(() => discord.posts[0]);
  expect(post.words).toMatch(/Black to move\nOne of us/);
  expect(JSON.stringify([post.words, post.attachments])).not.toMatch(/RookLift|Ng5/);
  const right = await discord.press(post, 'Qxg5', member(2));
  expect([right.isPrivate, right.words]).toEqual([
    true,
    expect.stringMatching(/^Right(?!.*RookLift).*solved it/s),
  ]);
  await discord.press(post, 'Qxg5', member(3));
  expect(query('SELECT user_id FROM puzzle_answers')).toEqual([member(2).user]);
  await discord.press(await discord.press(post, 'Qxg5'), 'Name me');
  await second.stop();

  lichess.games.push(...punished('e4 e5 Nf3 Nf6 Qe2 Nc6 Qa6 bxa6', 280));
  await start(MONDAY_MS + 14 * DAY_MS, SHALLOW_ENGINE);
  expect((await until(() => discord.posts[1])).words).toMatch(
    /position\*\*: Solver.*\*\*RookLift\*\* found/s,
  );
  for (const caller of [ME, member(2)]) await discord.run('unlink', {}, caller);
  expect(query('SELECT week FROM puzzles UNION SELECT week FROM puzzle_answers')).toEqual([]);
  expect((await discord.press(post, 'Qxg5', member(3))).words).toContain('no longer kept');
});
