import { expect, test } from 'vitest';
import { expectPng, startClub } from '../support/club.js';
import { buttonsOf, isDraft, member } from '../support/discord.js';
import { fakeEngine } from '../support/engine.js';
import { account, manyJson, ndjson, tempDir, tempFile } from '../support/games.js';
import { tabiya } from '../support/program.js';
import { until } from '../support/until.js';

const ITALIAN = 'e4 e5 Nf3 Nc6 Bc4 Bc5';
const GAMES = [
  ...manyJson(4, { moves: `${ITALIAN} c3 Nf6` }),
  ...manyJson(
    3,
    { moves: `${ITALIAN} Ng5 Qxg5`, players: { white: account('RookLift'), black: account('Pinner') } },
    4,
  ),
];

test('a player finds a mistake, reviews it, keeps it on purpose, undoes that, and unlinks', async () => {
  const { discord, lichess, start, query } = await startClub();
  lichess.add('RookLift', GAMES);
  await start(undefined, { STOCKFISH_PATH: 'npm' });
  const first = await discord.replyTo(discord.send('mistakes', { username: 'RookLift' }), 100_000);
  expect(first.words).toMatch(/Ng5 loses a knight.*3 of 7 games.*Qxg5.*Play \*\*4\\. c3/s);
  expect((await discord.press(first, 'Details')).words).toMatch(
    /Ng5 loses a knight.*3 of 7 games.*Qxg5.*Play \*\*4\\. c3.*lichess.org\/game0006#6/s,
  );
  expect([first.isPrivate, buttonsOf(first.interaction.edits.find(isDraft))]).toEqual([true, []]);
  expectPng(first.files[0]);
  expect((await discord.press(first, 'Accuracy')).words).toMatch(/Opening accuracy.*7 games/);
  expect((await discord.run('repertoire', { username: 'RookLift' })).words).toMatch(
    /Opening accuracy.*after move 10/s,
  );

  const file = discord.attach('games.ndjson', Buffer.from(ndjson(GAMES)));
  const review = await discord.run('review', { file, username: 'RookLift', game: 'pinn' });
  const reviewed = await until(
    () => review.interaction.edits.find(({ words }) => words.includes('Replay these')),
    100_000,
  );
  expect(reviewed.words).toMatch(/first opening mistake.*Ng5 loses a knight.*before, in 2 games/s);
  expectPng((await discord.press(reviewed, 'Why not 4. Ng5')).files[0]);

  const kept = await discord.press(first, 'I play this on purpose');
  expect(kept).toMatchObject({ isInPlace: true, words: expect.stringContaining('on purpose') });
  expect((await discord.press(kept, 'Back')).words).toContain('No mistake keeps coming back');
  expect((await discord.run('mistakes', { username: 'RookLift' }, member(2))).words).toContain(
    'loses a knight',
  );
  const again = await discord.press(kept, 'Undo');
  expect(again.words).toContain('loses a knight');

  await discord.press(again, 'I play this on purpose');
  await discord.run('unlink');
  expect(query('SELECT count(*) FROM deliberate_moves')).toEqual([0]);
}, 240_000);

test("a linked player's findings are made and stored in the background", async () => {
  const { discord, lichess, start, query } = await startClub();
  lichess.add('RookLift', [...manyJson(20, { moves: 'a3 h6' }), ...manyJson(320, {}, 20)]);
  const engine = fakeEngine();
  const bot = await start();
  await discord.run('link', { username: 'RookLift' });
  await until(() => query('SELECT count(*) FROM games')[0] === 300);
  await bot.stop();
  await start(undefined, { STOCKFISH_PATH: engine.path });
  await until(() => query('SELECT analysed_sync FROM accounts')[0]);
  expect(query('SELECT count(*) FROM evals WHERE depth = 7')).toEqual([5]);
  expect(query('SELECT subject FROM findings')).toEqual(['']);
  const { words, interaction } = await discord.run('mistakes');
  expect([words, interaction.edits.filter(isDraft)]).toEqual([expect.stringContaining('300 games used'), []]);
});

test('in a terminal, evals are kept in the data folder, and the repertoire then has accuracy', async () => {
  const engine = fakeEngine();
  const options = { cwd: tempDir(), env: { STOCKFISH_PATH: engine.path } };
  const file = tempFile('games', ndjson(GAMES));
  const run = async (command) =>
    (await tabiya([command, 'RookLift', '--file', file, '--json'], options)).json();
  const first = await run('mistakes');
  const searches = engine.searches().length;
  expect(Object.keys(first)).toEqual(
    expect.arrayContaining(['positions', 'themes', 'gambits', 'lines', 'accuracy', 'games']),
  );
  expect([await run('mistakes'), engine.searches().length]).toEqual([first, searches]);
  expect((await run('repertoire')).accuracy).toMatchObject({ games: 7, loss: first.accuracy.loss });
});
