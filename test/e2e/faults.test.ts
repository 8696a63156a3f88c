import { expect, test } from 'vitest';
import { startClub } from '../support/club.js';
import {
  ADMIN,
  CHANNEL,
  isDraft,
  member,
  OTHER_CHANNEL,
  POSTING,
  READ_HISTORY,
  TOKEN,
} from '../support/discord.js';
import { SIMULATED_UNTIL_MS, simulatedJson } from '../support/games.js';
import { tabiya } from '../support/program.js';
import { until } from '../support/until.js';

const NOW_MS = SIMULATED_UNTIL_MS + 3_600_000;
const DUE_MS = Date.UTC(2026, 1, 2, 9);
const HOUR_MS = 3_600_000;
const KNIGHT = { username: 'Knight' };
const knight = simulatedJson({ name: 'Knight', rating: 1500 }, 160);

async function setUp(lichessOptions = {}) {
  const club = await startClub(lichessOptions);
  club.lichess.add('Knight', knight);
  return {
    ...club,
    /** The next command works, no game is lost or doubled, and the database is whole. */
    async expectWell() {
      club.lichess.gamesPerSecond = Number.POSITIVE_INFINITY;
      const { interaction } = await club.discord.run('repertoire', KNIGHT, member(9));
      await until(() => /160 games used$/.test(interaction.edits.at(-1).words));
      expect(club.query('SELECT id FROM games ORDER BY id')).toEqual(knight.map(({ id }) => id));
      expect(club.query('PRAGMA integrity_check')).toEqual(['ok']);
    },
  };
}

/** A club whose first post is due at `DUE_MS`, with the bot stopped. */
async function setUpPosting() {
  const club = await setUp();
  const bot = await club.start(NOW_MS);
  await club.enrol('Knight', member(1));
  await club.discord.run('setup', {}, ADMIN);
  await bot.stop();
  return club;
}

async function kill(bot) {
  bot.child.kill('SIGKILL');
  await bot.exited;
}

test('a 5xx, a cut stream and a hang each get their sentence', async () => {
  const { discord, lichess, start, expectWell } = await setUp();
  await start();
  lichess.faults.push(502, 'hang', { cutAfter: 50 });
  expect((await discord.run('suggest', KNIGHT)).words).toContain('Lichess is not answering');
  expect((await discord.replyTo(discord.send('suggest', KNIGHT), 60_000)).words).toContain(
    'Lichess is not answering',
  );
  expect((await discord.run('suggest', KNIGHT)).words).toContain('50 games used. Lichess stopped answering');
  await expectWell();
}, 120_000);

test('after a 429, askers see their places and wait out the minute', async () => {
  const { discord, lichess, start, expectWell } = await setUp();
  lichess.add('Idle');
  await start();
  lichess.faults.push(429);
  expect((await discord.run('suggest', KNIGHT)).words).toContain('Lichess is busy');
  const waiting = [
    discord.send('suggest', { username: 'Idle' }, member(2)),
    discord.send('suggest', KNIGHT, member(3)),
  ];
  const replies = await Promise.all(waiting.map((each) => discord.replyTo(each, 90_000)));
  expect(replies.map(({ progress }) => /number \d in the queue/.exec(progress[0])[0])).toEqual([
    'number 1 in the queue',
    'number 2 in the queue',
  ]);
  await expectWell();
}, 150_000);

test('a first report comes after 100 games, and is updated', async () => {
  const { discord, lichess, start } = await setUp();
  lichess.gamesPerSecond = 30;
  await start();
  const { words, interaction } = await discord.run('repertoire', KNIGHT);
  expect(interaction.edits.find(isDraft).words).toMatch(/1[0-5]\d games used\. More are on their way/);
  expect(words).toMatch(/160 games used$/);
});

test('a command sent while the gateway is down is answered after the resume', async () => {
  const { discord, start, expectWell } = await setUp();
  await start();
  discord.gateway.drop();
  expect((await discord.run('help')).words).toContain('Start here');
  expect(discord.gateway.counts).toEqual({ identifies: 1, resumes: 1 });
  await expectWell();
});

test('an interaction that expires, before or after its deferral, costs nothing else and leaks no token', async () => {
  const { discord, lichess, start, expectWell } = await setUp({ token: 'lip_secret' });
  lichess.gamesPerSecond = 100;
  const bot = await start(undefined, { LICHESS_TOKEN: 'lip_secret' });
  discord.send('repertoire', KNIGHT, { isExpired: true });
  const late = discord.send('repertoire', KNIGHT);
  await until(() => late.callback);
  late.isExpired = true;
  await until(() => bot.stderr.includes('10062') && bot.stderr.includes('50027'));
  await expectWell();
  for (const secret of ['secret-', 'lip_secret', TOKEN]) expect(bot.stderr).not.toContain(secret);
});

test('kill -9 during a sync', async () => {
  const { discord, lichess, start, query, expectWell } = await setUp();
  lichess.gamesPerSecond = 40;
  const bot = await start();
  discord.send('repertoire', KNIGHT);
  await until(() => query('SELECT count(*) FROM games')[0] > 20);
  await kill(bot);
  expect(query('SELECT count(*) FROM games')[0]).toBeLessThan(160);
  await start();
  await expectWell();
});

test('SIGTERM tells those who are waiting, and a second bot on the same data refuses to start', async () => {
  const { discord, lichess, start, cwd, env, expectWell } = await setUp();
  lichess.gamesPerSecond = 5;
  const bot = await start();
  expect(await tabiya(['start'], { cwd, env })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Another Tabiya bot is using/),
  });
  expect(discord.gateway.counts.identifies).toBe(1);
  const waiting = discord.send('repertoire', KNIGHT);
  await until(() => waiting.callback);
  expect(await bot.stop()).toBe(0);
  expect(waiting.edits.at(-1).words).toContain('restarting');
  expect(bot.stderr).not.toMatch(/"level":[45]0/);
  await start();
  await expectWell();
});

test('a user who floods the bot is asked, in private, to wait', async () => {
  const { discord, start } = await setUp();
  await start();
  const replies = [];
  while (replies.length < 60 && !replies.at(-1)?.words.includes('please wait'))
    replies.push(await discord.run('opening', { name: '?' }));
  expect(replies.at(-1)).toMatchObject({
    isPrivate: true,
    words: expect.stringMatching(/please wait \d second/),
  });
  expect((await discord.run('help', {}, member(2))).words).toContain('Start here');
});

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
