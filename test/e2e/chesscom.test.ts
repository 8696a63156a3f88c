import { expect, test } from 'vitest';
import { chesscomJson, INTERNAL_ERROR } from '../support/chesscom.js';
import { startClub } from '../support/club.js';
import { manyJson } from '../support/games.js';

const inMonth = (month, count) => manyJson(count, { createdAt: Date.UTC(2026, month - 1, 10) });
const ROOKLIFT = { username: 'RookLift', site: 'chesscom' };

test("Chess.com's internal error is named as that, wherever it comes", async () => {
  const { discord, chesscom, start } = await startClub();
  chesscom.add('RookLift', [...inMonth(1, 6), ...inMonth(2, 6)]);
  await start();
  const words = async (name, options = {}) => (await discord.run(name, { ...ROOKLIFT, ...options })).words;
  const NAMED = /^Chess.com answered with an internal error/;

  chesscom.statuses.set('', INTERNAL_ERROR).set('/games/archives', INTERNAL_ERROR);
  for (const name of ['link', 'repertoire']) expect(await words(name)).toMatch(NAMED);

  chesscom.statuses.clear();
  chesscom.statuses.set('/games/2026/02', INTERNAL_ERROR);
  expect(await words('repertoire')).toMatch(/6 games used.*Chess.com had an internal error/);
  const { url } = chesscom.accounts.get('rooklift').games.at(-1);
  for (const options of [{}, { game: url }, { game: '9' }])
    expect(await words('review', options)).toMatch(NAMED);

  chesscom.statuses.clear();
  expect(await words('repertoire')).toMatch(/12 games used(?!.*internal)/);
  expect(await words('link', { username: 'Nobody' })).toContain('has no player called');
});

test('a game is found by an address with a UUID, among others that start alike', async () => {
  const { discord, chesscom, start } = await startClub();
  const games = inMonth(1, 6).map((game, i) => chesscomJson(game, `7a3f09c${i}-4b1e-11ef-9c2d-6cfe544c0428`));
  games[2].black.username = 'Third';
  chesscom.add('RookLift');
  chesscom.accounts.get('rooklift').games.push(...games);
  await start();
  expect((await discord.run('repertoire', ROOKLIFT)).words).toContain('6 games used');
  const review = await discord.run('review', { ...ROOKLIFT, game: games[2].url });
  expect(review.words).toContain('Third');
  expect((await discord.run('review', { game: 'chess.com/game/7a3f' })).words).toMatch(/^Chess.com gives/);
});
