import { expect, test } from 'vitest';
import { INTERNAL_ERROR } from '../support/chesscom.js';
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
