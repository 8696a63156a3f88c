import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/time.js';
import { expectPng, startClub } from '../support/club.js';
import { buttonsOf, member } from '../support/discord.js';
import { EPOCH_MS, manyJson, ndjson, tempDir, tempFile } from '../support/games.js';
import { tabiya } from '../support/program.js';

const ITALIAN = 'e4 e5 Nf3 Nc6 Bc4 Bc5';
const GAMES = [...manyJson(6, { moves: `${ITALIAN} c3 Nf6` }), ...manyJson(4, { moves: 'e4 c5 Qh5 Nf6' }, 6)];
const NOW_MS = EPOCH_MS + DAY_MS;

async function linked(env = {}) {
  const club = await startClub({ token: env.LICHESS_TOKEN });
  club.lichess.add('RookLift', GAMES);
  const bot = await club.start(NOW_MS, env);
  await club.discord.run('link', { username: 'RookLift' });
  return { ...club, bot };
}

test('a book is built, a lesson is learnt and added, and /unlink deletes both', async () => {
  const { discord, query } = await linked();
  const empty = await discord.press(await discord.run('book'), 'Build one for White');
  const built = await discord.press(empty, 'Build 25');
  expect([built.isPrivate, built.words]).toEqual([
    true,
    expect.stringMatching(/25 positions.*2\\. Nf3.*your 2\\?\. Qh5 \(4 games\)/s),
  ]);

  let step = await discord.press(built, 'Show me');
  expect(step.words).toMatch(/Step 1 of [5-9]/);
  expectPng(step.files[0]);
  while (buttonsOf(step).some(({ label }) => label === 'Next')) step = await discord.press(step, 'Next');
  expect([step.isInPlace, step.words]).toEqual([
    true,
    expect.stringContaining('lichess.org/training/Sicilian_Defense'),
  ]);
  expect((await discord.press(step, 'Add to my book')).words).toContain('now has the lesson');
  const question = await discord.press(step, 'Drill it');
  expect((await discord.press(question, 'Nf3')).words).toMatch(/Right.*Black plays/s);

  expect((await discord.run('book', { colour: 'white' })).words).toMatch(
    /You left it in 4.*You left your book with `2. Qh5`.*1 in \d+ games/s,
  );
  expect((await discord.run('review', { private: true })).words).toContain('You left your book');
  await discord.run('unlink');
  expect(
    ['books', 'book_positions', 'book_changes', 'book_undos', 'cards', 'rounds'].map(
      (table) => query(`SELECT count(*) FROM ${table}`)[0],
    ),
  ).toEqual([0, 0, 0, 0, 0, 0]);
});

test('a file is brought, and drilled as a line, by button and by typing, up to a summary', async () => {
  const { discord, start } = await startClub();
  await start();
  const file = discord.attach(
    'mine.pgn',
    Buffer.from('1. e4 e5 2. Nf3 {Hits *e5*.} (2. Bc4) Nc6 3. Bb5 a6 4. Ba4 Kxe1'),
  );
  expect((await discord.run('book', { file })).words).toContain('either colour');
  const brought = await discord.run('book', { file, colour: 'white' });
  expect(brought.words).toMatch(
    /1 chapter and 2 lines.*4 positions.*Kxe1 cannot be played.*finds no mistake/s,
  );

  const first = await discord.press(brought, 'Drill');
  const second = await discord.press(first, 'e4');
  expect([second.isInPlace, second.words]).toEqual([
    true,
    expect.stringMatching(/Right: .*e4.*takes the centre.*Black plays `1…e5`/s),
  ]);
  expect((await discord.press(second, 'Type a move', member(1), 'Kh8')).words).toContain('not a legal move');
  const third = await discord.press(second, 'Type a move', member(1), 'nf3');
  expect([third.isInPlace, third.words]).toEqual([true, expect.stringContaining('Hits \\*e5\\*.')]);
  const other = await discord.run('drill', { move: 'Bc4' });
  expect(other.words).toMatch(/Bc4 is good, but your book has 3\\?\. Bb5.*10 minutes/s);
  const last = await discord.press(other, 'Next');
  expect((await discord.press(last, 'Ba4')).words).toMatch(/Round over: 3 of 4 right.*3\. Bb5/s);
  expect((await discord.press(last, 'Skip')).words).toContain('Nothing is due');
});

test('a clash changes nothing until the player chooses, and an export brings back a book that was removed', async () => {
  const { discord, start } = await startClub();
  await start();
  await discord.run('book', { add: '1. e4 e5 2. Nf3' });
  const clash = await discord.press(
    await discord.run('opening', { name: '1. e4 e5 2. Bc4' }),
    'Add to my book',
  );
  expect([clash.isPrivate, clash.words]).toEqual([
    true,
    expect.stringMatching(/this has `2. Bc4`, your book has `2. Nf3`.*Nothing has changed/),
  ]);
  await discord.press(clash, 'Take the new move');
  expect((await discord.run('book', { remove: '1. d4' })).words).toContain('does not have');
  await discord.run('book', { add: '1. e4 e5' });
  const asked = await discord.run('book', { remove: '1. e4 e5' });
  expect([asked.words.includes('needs a colour'), buttonsOf(asked).map(({ label }) => label)]).toEqual([
    true,
    ['For White', 'For Black'],
  ]);
  const removed = await discord.run('book', { remove: '1. e4', colour: 'black' });
  expect(removed.files.map(({ name }) => name)).toEqual(['old-book-black.pgn']);
  const stray = discord.attach('a.pgn', Buffer.from('[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n1. e4'));
  expect((await discord.run('book', { file: stray, colour: 'white', replace: true })).words).toContain(
    'nothing was changed',
  );
  const [{ bytes }] = (await discord.run('book', { remove: 'all', colour: 'white' })).files;
  expect(bytes.toString()).toMatch(/2\. Nf3 \{ \[%book off\] \} \( 2\. Bc4 \)/);
  expect((await discord.run('drill')).words).toContain('nothing to practise');
  const again = await discord.run('book', { file: discord.attach('book.pgn', bytes) });
  expect(again.words).toContain('White in 2 positions');
});

test("a study is followed as it changes, a private one is refused though the host's token would open it, and a lapse is due", async () => {
  const env = { LICHESS_TOKEN: 'lip_host' };
  const { discord, lichess, start, bot, query } = await linked(env);
  const study = {
    pgn: '[Orientation "white"]\n\n1. e4 e5 2. Nf3 *',
    modified: 'Thu, 01 Jan 2026 00:00:00 GMT',
  };
  lichess.studies.set('abcd1234', study).set('secret00', { ...study, isPrivate: true });
  expect((await discord.run('book', { study: 'https://lichess.org/study/secret00' })).words).toContain(
    'does not give out',
  );
  await discord.run('book', { study: 'https://lichess.org/study/abcd1234' });
  await discord.press(await discord.run('drill'), 'e4');
  const firstCardDue = () => query('SELECT due_at FROM drills WHERE answers > 0')[0];
  expect(firstCardDue()).toBeGreaterThan(NOW_MS + DAY_MS);

  await bot.stop();
  Object.assign(study, {
    pgn: '1. e4 e5 (1... e6 2. d4) 2. Nf3 *',
    modified: 'Fri, 02 Jan 2026 01:00:00 GMT',
  });
  lichess.games.push({ ...manyJson(1, { moves: 'd4 d5' }, 50)[0], createdAt: NOW_MS + 3_600_000 });
  await start(NOW_MS + DAY_MS / 2, env);
  expect((await discord.run('book', { colour: 'white' })).words).toMatch(
    /3 positions.*You left your book with `1. d4`/s,
  );
  expect(firstCardDue()).toBe(NOW_MS + 3_600_000);
});

test('in a terminal, a book is built, read and checked', async () => {
  const cwd = tempDir();
  const games = tempFile('games', ndjson(GAMES));
  const run = (...args) => tabiya(['book', ...args, '--colour', 'white', '--json'], { cwd });
  await run('build', 'RookLift', '--file', games, '--size', '12', '--out', 'book.pgn');
  expect(readFileSync(join(cwd, 'book.pgn'), 'utf8')).toContain('[White "RookLift"]');
  expect((await run('read', 'book.pgn')).json()).toMatchObject({ positions: 12, chapters: 1, problems: [] });
  const rows = (await run('check', 'book.pgn', '--player', 'RookLift', '--file', games)).rows();
  expect(rows.map(({ outcome }) => outcome === 'left')).toEqual(GAMES.map((_, i) => i >= 6));
  expect(rows.at(-1)).toMatchObject({ ply: 2, played: 'Qh5', book: ['Nf3'] });
});
