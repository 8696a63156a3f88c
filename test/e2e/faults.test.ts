import { expect, test } from 'vitest';
import { isDraft, member, TOKEN } from '../support/discord.js';
import { KNIGHT, kill, startKnightsClub } from '../support/knightsClub.js';
import { tabiya } from '../support/program.js';
import { until } from '../support/until.js';

test('a 5xx, a cut stream and a hang each get their sentence', async () => {
  const { discord, lichess, start, expectWell } = await startKnightsClub();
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
  const { discord, lichess, start, expectWell } = await startKnightsClub();
  lichess.add('Idle');
  await start();
  lichess.faults.push(429);
  expect((await discord.run('suggest', KNIGHT)).words).toContain('Lichess is busy');
  const first = discord.send('suggest', { username: 'Idle' }, member(2));
  // Sent together, either could be acknowledged first.
  await until(() => first.edits.length > 0);
  const waiting = [first, discord.send('suggest', KNIGHT, member(3))];
  const replies = await Promise.all(waiting.map((each) => discord.replyTo(each, 90_000)));
  expect(replies.map(({ progress }) => /number \d in the queue/.exec(progress[0])[0])).toEqual([
    'number 1 in the queue',
    'number 2 in the queue',
  ]);
  await expectWell();
}, 150_000);

test('a first report comes after 100 games, and is updated', async () => {
  const { discord, lichess, start } = await startKnightsClub();
  lichess.gamesPerSecond = 30;
  await start();
  const { words, interaction } = await discord.run('repertoire', KNIGHT);
  expect(interaction.edits.find(isDraft).words).toMatch(/1[0-5]\d games used\. More are on their way/);
  expect(words).toMatch(/160 games used$/);
});

test('a command sent while the gateway is down is answered after the resume', async () => {
  const { discord, start, expectWell } = await startKnightsClub();
  await start();
  discord.gateway.drop();
  expect((await discord.run('help')).words).toContain('Start here');
  expect(discord.gateway.counts).toEqual({ identifies: 1, resumes: 1 });
  await expectWell();
});

test('an interaction that expires, before or after its deferral, costs nothing else and leaks no token', async () => {
  const { discord, lichess, start, expectWell } = await startKnightsClub({ token: 'lip_secret' });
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
  const { discord, lichess, start, query, expectWell } = await startKnightsClub();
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
  const { discord, lichess, start, cwd, env, expectWell } = await startKnightsClub();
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
  const { discord, start } = await startKnightsClub();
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
