import { expect, test, vi } from 'vitest';
import { keysAfter } from '../../src/chess/fen.js';
import { movesOf, parseLine } from '../../src/chess/line.js';
import { modelEvals } from '../../src/model/tree/vetting.js';
import { expectPng, startClub } from '../support/club.js';
import { fakeEngine } from '../support/engine.js';
import { defaultModel, ndjson, simulatedJson, tempFile } from '../support/games.js';
import { startBot, tabiya } from '../support/program.js';

const knight = simulatedJson({ name: 'Knight_a_b', rating: 1500 }, 20);

async function updated({ interaction }) {
  await vi.waitFor(() => expect(interaction.edits.at(-1).words).not.toContain('still looking'), {
    timeout: 30_000,
  });
  return interaction.edits.at(-1);
}

test('the reply comes at once and is updated with evals, which are stored once, though the engine dies', async () => {
  const { discord, lichess, cwd, env } = await startClub();
  const engine = fakeEngine();
  const start = () => startBot({ cwd, env: { ...env, STOCKFISH_PATH: engine.path } });
  lichess.add('Knight_a_b', knight);
  const bot = await start();
  engine.tell('die');
  const draft = await discord.run('timeprofile', { username: 'Knight_a_b' });
  expect(draft.words).toContain('Stockfish is still looking');
  const profile = await updated(draft);
  expectPng(profile.files[0]);
  const positions = new Set(knight.flatMap(({ moves }) => keysAfter(movesOf(parseLine(moves)))));
  const unknown = [...positions].filter((key) => !modelEvals(defaultModel())(key)).length;
  const quickSearches = () => engine.searches().filter((search) => search.startsWith('go depth 8')).length;
  // The search that died is made again.
  const searched = unknown + Number(engine.searches()[0].startsWith('go depth 8'));
  expect(quickSearches()).toBe(searched);

  await bot.stop();
  await start();
  expect((await discord.run('timeprofile', { username: 'Knight_a_b' })).words).not.toContain('still looking');
  expect((await discord.press(profile, 'Blunders and time')).words).toContain('in 20 analysed games');
  for (const label of ['By phase', 'Price of a second'])
    expectPng((await discord.press(profile, label)).files[0]);
  expect((await discord.run('review', { username: 'Knight_a_b' })).words).toContain('Replay these moments');
  expect(quickSearches()).toBe(searched);
});

test('without an engine, replies say what is missing; a review takes a link or the last game', async () => {
  const { discord, lichess, start } = await startClub();
  const analysed = {
    ...knight[3],
    analysis: knight[3].moves.split(' ').map((_, ply) => ({ eval: ply < 20 ? 0 : -500 })),
  };
  lichess.add('Knight_a_b', knight.with(3, analysed));
  await start();
  await discord.run('link', { username: 'Knight_a_b' });
  expect((await discord.run('timeprofile')).words).toMatch(
    /Findings on blunders need Stockfish.*STOCKFISH_PATH/,
  );
  expect((await discord.run('review')).words).toMatch(/key moments need Stockfish.*The opening was/s);

  const review = await discord.run('review', { game: `https://lichess.org/${analysed.id}abcd#12` });
  expect(review.words).toContain(`(https://lichess.org/${analysed.id}/black#21)`);
  expectPng(review.files[0]);
  for (const game of ['https://lichess.org/zzzzzzzz', 'https://example.invalid/x']) {
    expect((await discord.run('review', { game })).words).toContain('no game at that address');
  }
});

test('games never starts an engine, and review does', async () => {
  const engine = fakeEngine();
  const [file, options] = [tempFile('games', ndjson(knight)), { env: { STOCKFISH_PATH: engine.path } }];
  expect((await tabiya(['games', file, '--json'], options)).rows()).toHaveLength(20);
  expect(engine.searches()).toEqual([]);
  expect(
    (await tabiya(['review', 'Knight_a_b', '--file', file, '--json'], options)).json().moments,
  ).toHaveLength(3);
});
