import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/time.js';
import { expectPng, startClub } from '../support/club.js';
import { isDraft, member } from '../support/discord.js';
import { account, EPOCH_MS, manyJson, ndjson, tempDir, tempFile } from '../support/games.js';
import { tabiya } from '../support/program.js';
import { until } from '../support/until.js';

const players = { white: account('Somebody'), black: account('Rival') };
const games = (count) => manyJson(count, { moves: 'e4 e5 Nf3 f6 Bc4 Ne7', players });
const NOW_MS = EPOCH_MS + 60 * DAY_MS;

test('a caller without games gets a plan, its drill, PGN and games; it leaves the book alone, and expires', async () => {
  const { discord, lichess, start, query } = await startClub();
  lichess.add('Rival', games(450));
  const bot = await start(NOW_MS);
  const plan = await discord.run('prep', { opponent: 'Rival', colour: 'white' });
  expect([plan.isPrivate, plan.words]).toEqual([
    true,
    expect.stringMatching(/Where to aim.*2\. Nf3 f6`.*450 of 450 games.*450 games used/s),
  ]);
  expect(plan.interaction.edits.find(isDraft).words).toContain('300 games used');
  expectPng(plan.files[0]);

  expect((await discord.press(plan, 'PGN')).files[0].bytes.toString()).toMatch(/Against Rival.*2\. Nf3 f6/s);
  expect((await discord.press(plan, 'Their games')).words).toContain('lichess.org/game0449/black');
  expect((await discord.press(plan, 'Show me')).words).toContain('Step 1');
  expect((await discord.press(plan, 'Drill these')).words).toContain('From your preparation');
  expect(query('SELECT count(*) FROM book_positions')).toEqual([0]);

  await bot.stop();
  await start(NOW_MS + 8 * DAY_MS);
  await until(() => query('SELECT count(*) FROM cards')[0] === 0);
  expect((await discord.press(plan, 'PGN')).words).toContain('has expired');
});

test("another member's command goes ahead of a long history", async () => {
  const { discord, lichess, start } = await startClub();
  lichess.add('Rival', games(1500));
  // These are against Rival too.
  lichess.add('RookLift', manyJson(6, {}, 2000));
  await start(NOW_MS + 60 * DAY_MS);
  lichess.gamesPerSecond = 300;
  const long = discord.send('prep', { opponent: 'Rival', colour: 'white' });
  await until(() => lichess.exports().length > 2);
  await discord.run('repertoire', { username: 'RookLift' }, member(2));
  const { words } = await discord.replyTo(long, 100_000);
  const names = lichess.exports().map(({ path }) => path.split('/').at(-1));
  expect([names.includes('RookLift'), names.at(-1), words]).toEqual([
    true,
    'Rival',
    expect.stringContaining('1,506 games used'),
  ]);
});

test('a thin file says so, and the terminal has guesses and targets', async () => {
  const { discord, start } = await startClub();
  await start();
  const file = discord.attach('rival.ndjson', Buffer.from(ndjson(games(2))));
  expect((await discord.run('prep', { opponent: 'Rival', colour: 'white', file })).words).toContain(
    'only 2 games of theirs as Black',
  );

  const args = [
    'prep',
    'Rival',
    '--file',
    tempFile('games', ndjson(games(30))),
    '--player',
    'Somebody',
    '--json',
  ];
  const { expect: guesses, targets, plan } = (await tabiya(args, { cwd: tempDir() })).json();
  expect(guesses.find(({ moves }) => `${moves}` === 'e4,e5,Nf3')).toMatchObject({
    colour: 'black',
    next: 'f6',
  });
  expect(targets[0]).toMatchObject({
    colour: 'black',
    moves: ['e4', 'e5', 'Nf3'],
    played: 'f6',
    answer: expect.any(String),
  });
  expect(plan.map(({ colour }) => colour)).toEqual(['white', 'black']);
});
