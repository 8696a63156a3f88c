import { expect, test } from 'vitest';
import { range } from '../../src/stats/group.js';
import { startClub } from '../support/club.js';
import { member } from '../support/discord.js';
import { until } from '../support/until.js';
import { WORST_UPLOADS } from '../support/uploads.js';

test('the worst files are read, or refused for their cause, by a bot with a small heap', async () => {
  const { discord, start } = await startClub();
  const files = Object.entries(WORST_UPLOADS).map(([name, make]) => discord.attach(name, make(12e6)));
  await start(undefined, { NODE_OPTIONS: '--max-old-space-size=160' });
  const asked = files.map((file, n) => discord.send('suggest', { file, username: 'RookLift' }, member(n)));
  const replies = await Promise.all(asked.map((each) => discord.replyTo(each, 280_000)));
  expect(replies.map(({ words }) => /\d+ games used|far longer than people play/.exec(words)?.[0])).toEqual([
    '300 games used',
    '300 games used',
    '10 games used',
    'far longer than people play',
  ]);
}, 300_000);

test('files wait their turn before they are fetched, and one too many is asked to come back', async () => {
  const { discord, start } = await startClub();
  await start();
  const bytes = WORST_UPLOADS['the shortest games'](1000);
  const [held, ...files] = range(12).map(() => discord.attach('games.pgn.gz', bytes));
  const release = discord.holdDownloads();
  const first = discord.send('review', { file: held }, member(0));
  await until(() => discord.downloads === 1);
  const asked = files.map((file, n) => discord.send('review', { file }, member(n + 1)));
  const said = (words) => asked.filter(({ edits }) => edits.at(-1)?.words.includes(words));
  await until(() => said('in the queue').length === 10);
  expect([said('Many files are waiting').length, discord.downloads]).toEqual([1, 1]);
  release();
  await discord.replyTo(first);
  await until(() => said('The opening was').length === 10);
});
