import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ADMIN, CHANNEL, member, OTHER_CHANNEL, POSTING, READ_HISTORY } from '../support/discord.js';
import { SIMULATED_UNTIL_MS } from '../support/games.js';
import { kill, startKnightsClub } from '../support/knightsClub.js';
import { until } from '../support/until.js';

const NOW_MS = SIMULATED_UNTIL_MS + 3_600_000;
const DUE_MS = Date.UTC(2026, 1, 2, 9);
const HOUR_MS = 3_600_000;

/** The first club's database and registered commands, which the later clubs start from. */
let enrolled: { database: Buffer; commands: unknown } | undefined;

/** A club whose first post is due at `DUE_MS`, with the bot stopped. */
async function setUpPosting() {
  const club = await startKnightsClub();
  const path = join(club.cwd, 'tabiya.sqlite');
  if (enrolled) {
    writeFileSync(path, enrolled.database);
    club.discord.commands = enrolled.commands;
    return club;
  }
  const bot = await club.start(NOW_MS);
  await club.enrol('Knight', member(1));
  await club.discord.run('setup', {}, ADMIN);
  await bot.stop();
  enrolled = { database: readFileSync(path), commands: club.discord.commands };
  return club;
}

test.each([
  ['lost', 'with history', POSTING + READ_HISTORY, HOUR_MS],
  ['unanswered', 'with history', POSTING + READ_HISTORY, HOUR_MS],
  ['lost', 'without history', POSTING, HOUR_MS],
  ['unanswered', 'without history', POSTING, HOUR_MS],
  ['unanswered', 'by its nonce', POSTING, 30_000],
])('kill -9 while a post is %s leaves exactly one: %s', async (fault, _, permissions, downMs) => {
  const { discord, start, query, expectWell } = await setUpPosting();
  discord.setPermissions(permissions);
  discord.postFaults.push(fault);
  const bot = await start(DUE_MS);
  await until(() => discord.postFaults.length === 0);
  await kill(bot);
  await start(DUE_MS + downMs);
  await until(() => query('SELECT sending_week FROM guilds')[0] === null && discord.posts.length > 0);
  await expectWell();
  expect(discord.posts).toHaveLength(1);
});

test('a deleted channel stops the posts, the admin is told, and /setup brings the missed one', async () => {
  const { discord, start, query, expectWell } = await setUpPosting();
  discord.deleteChannel(CHANNEL);
  const bot = await start(DUE_MS);
  await until(() => query('SELECT trouble FROM guilds')[0]);
  expect((await discord.asideOf(await discord.run('leaderboard', {}, ADMIN))).words).toContain(
    'channel for the weekly post is gone',
  );
  expect((await discord.run('setup', { channel: OTHER_CHANNEL }, ADMIN)).words).toContain(
    "This week's is due",
  );
  await bot.stop();
  await start(DUE_MS + 900_000);
  expect((await until(() => discord.posts[0])).channel_id).toBe(OTHER_CHANNEL);
  await expectWell();
});

test.each([
  ['seen in the roles', (discord) => discord.setPermissions(1024)],
  ['met as a refusal', (discord) => discord.channelErrors.set(CHANNEL, 50013)],
])('a lost permission, %s, delays the post until it is back', async (_, lose) => {
  const { discord, start, query, expectWell } = await setUpPosting();
  lose(discord);
  const bot = await start(DUE_MS);
  await until(() => query('SELECT trouble FROM guilds')[0]);
  expect((await discord.asideOf(await discord.run('leaderboard', {}, ADMIN))).words).toContain(
    'may no longer post',
  );
  await bot.stop();
  discord.setPermissions(POSTING);
  discord.channelErrors.clear();
  await start(DUE_MS + 2 * HOUR_MS);
  await until(() => discord.posts.length === 1);
  await expectWell();
});

test('the post goes out on stored games while Lichess is down', async () => {
  const { discord, lichess, start } = await setUpPosting();
  lichess.faults.push(...new Array(20).fill(503));
  await start(DUE_MS);
  expect((await until(() => discord.posts[0])).words).toContain('Knight');
  expect(lichess.faults.length).toBeGreaterThan(15);
});
