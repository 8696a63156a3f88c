import { expect, test } from 'vitest';
import { range } from '../../src/stats/group.js';
import { startClub } from '../support/club.js';
import { isDraft, member } from '../support/discord.js';
import { fakeEngine } from '../support/engine.js';
import { account, manyJson, SIMULATED_UNTIL_MS, simulatedJson } from '../support/games.js';
import { until } from '../support/until.js';

const HOUR_MS = 3_600_000;
const knight = simulatedJson({ name: 'Knight', rating: 1500 }, 60);
const bishop = simulatedJson({ name: 'Bishop', rating: 1900 }, 30);

/** Two players whose games were stored long ago, and players whose exports drip. */
async function setUp(drips, dripMs) {
  const club = await startClub();
  const { discord, lichess } = club;
  lichess.add('Knight', knight);
  lichess.add('Bishop', bishop);
  const bot = await club.start(SIMULATED_UNTIL_MS + HOUR_MS);
  await discord.run('link', { username: 'Knight' });
  await discord.run('link', { username: 'Bishop' }, member(3));
  await discord.run('compare', { opponent: 'Bishop' });
  await bot.stop();
  discord.clockShiftMs = 0;
  for (const n of range(drips)) {
    lichess.add(
      `Drip${n}`,
      manyJson(300, { players: { white: account(`Drip${n}`), black: account('Rival') } }, 300 * n),
    );
    lichess.faults.push({ dripMs });
  }
  return club;
}

test('an export that drips is cut off, and meanwhile stored games answer and are then updated', async () => {
  const { discord, lichess, startHurried } = await setUp(1, 1000);
  await startHurried(3000);
  const dripping = discord.send('repertoire', { username: 'Drip0' }, member(2));
  await until(() => lichess.faults.length === 0);
  lichess.games.push({ ...knight[0], id: 'newgame1', createdAt: Date.now() });
  const { words, interaction } = await discord.run('repertoire');
  expect(interaction.edits.find(isDraft).words).toContain('60 games used');
  expect(words).toMatch(/61 games used$/);
  expect((await discord.replyTo(dripping)).words).toContain('Lichess stopped answering');
});

test('behind a queue that outlasts the deadline, every command is answered inside 15 minutes', async () => {
  const { discord, lichess, startHurried } = await setUp(9, 2000);
  await startHurried(2000);
  const drips = range(9).map((n) => discord.send('suggest', { username: `Drip${n}` }, member(10 + n)));
  await until(() => drips.every(({ callback }) => callback) && lichess.faults.length < 9);
  const comparison = discord.send('compare', { opponent: 'Bishop' });
  const link = discord.send('link', { username: 'Bishop' }, member(2));
  expect((await discord.run('drill')).interaction.edits).toHaveLength(1);
  expect(comparison.edits.filter((edit) => !isDraft(edit))).toEqual([]);

  expect((await discord.replyTo(comparison, 40_000)).words).toMatch(
    /60 games used. The wait for Lichess was too long/,
  );
  expect(comparison.edits.find(isDraft).words).toContain('What to expect, and what to play');
  expect((await discord.replyTo(link)).words).toContain('took longer than Discord waits');
  await Promise.all(drips.map((each) => discord.replyTo(each)));
});

test('a hung engine costs one time-out for all askers, is logged once, and is not called missing', async () => {
  const { discord, lichess, start } = await startClub();
  const engine = fakeEngine();
  lichess.add('Knight', knight);
  const bot = await start(undefined, { STOCKFISH_PATH: engine.path });
  engine.tell('hang');
  const asked = [1, 2, 3].map((n) => discord.send('timeprofile', { username: 'Knight' }, member(n)));
  await until(
    () => asked.every(({ edits }) => edits.at(-1)?.words.includes('Stockfish, which has stopped answering')),
    50_000,
  );
  expect((await discord.run('review', { username: 'Knight' })).words).toContain(
    'Stockfish, which has stopped answering',
  );
  expect([engine.searches().length, bot.stderr.match(/engine does not answer/g).length]).toEqual([1, 1]);
});
