import { expect, test } from 'vitest';
import { exportBook } from '../../src/coach/repertoire/book/exportBook.js';
import { largeBook, withComments } from '../support/books.js';
import { startClub } from '../support/club.js';
import { buttonsOf } from '../support/discord.js';
import { until } from '../support/until.js';

const SPANISH = '1. e4 {A secret of mine.} e5 2. Nf3 Nc6 3. Bb5';

async function withBook(pgn = SPANISH) {
  const club = await startClub();
  const { discord } = club;
  const bot = await club.start();
  const attach = (text) => discord.attach('mine.pgn', Buffer.from(text));
  const show = () => discord.run('book', { colour: 'white' });
  const exported = async () => (await discord.press(await show(), 'Export PGN')).files[0].bytes.toString();
  const brought = await discord.run('book', { file: attach(pgn), colour: 'white' });
  return { ...club, bot, attach, show, exported, brought };
}

test('each kind of change has an Undo, which works after a restart', async () => {
  const { discord, start, bot, attach, exported } = await withBook();
  const first = await exported();
  const replies = [];
  for (const options of [
    { add: '1. e4 c5 2. c3' },
    { off: '1. e4 c5' },
    { remove: '1. e4 e5 2. Nf3' },
    { file: attach('1. d4 d5 2. c4'), replace: true },
    { remove: 'all' },
  ])
    replies.push(await discord.run('book', { ...options, colour: 'white' }));
  await bot.stop();
  await start();

  const undone = [];
  for (const reply of replies.toReversed()) undone.push((await discord.press(reply, 'Undo')).words);
  expect(
    undone.map((words) => /^Undone: (\w+).*? has (\d+) position/.exec(words).slice(1).join(' ')),
  ).toEqual(['emptying 2', 'replacing 1', 'removing 3', 'switching 4', 'adding 3']);
  expect(await exported()).toBe(first);
  expect((await discord.press(replies[0], 'Undo')).words).toContain('undone already');
});

test('an old Undo asks before it takes later changes with it', async () => {
  const { discord, show } = await withBook();
  const added = await discord.run('book', { add: '1. e4 c5 2. c3' });
  await discord.run('book', { add: '1. e4 e6 2. d4' });
  const question = await discord.press(added, 'Undo');
  expect(question.words).toMatch(/Nothing has been undone yet.*adding `2. d4`.*adding `2. c3`/s);
  expect((await show()).words).toContain('5 positions');
  expect((await discord.press(question, 'Undo all 2')).words).toContain('has 3 positions');
});

test('a change whose reply never arrives is undone from /book', async () => {
  const { discord, query, show, exported } = await withBook();
  const first = await exported();
  const lost = discord.send('book', { remove: 'all', colour: 'white' });
  await until(() => lost.callback);
  lost.isExpired = true;
  await until(() => query('SELECT positions FROM books')[0] === 0);
  const emptied = await show();
  expect([lost.edits, emptied.words]).toEqual([
    [],
    expect.stringMatching(/no book.*last change was emptying it/s),
  ]);
  await discord.press(emptied, 'Undo');
  expect(await exported()).toBe(first);
});

test('a bot that is killed while it replaces a book starts with the old one', async () => {
  const { discord, start, bot, query, attach, exported } = await withBook();
  const first = await exported();
  const [pgn] = exportBook(largeBook(8000), { player: 'Knight' });
  discord.send('book', { file: attach(pgn), replace: true });
  await until(() => query('SELECT count(*) FROM book_positions')[0] > 100);
  bot.child.kill('SIGKILL');
  await bot.exited;
  expect(query('SELECT is_done FROM book_changes')).toEqual([1, 0]);
  await start();
  await until(() => query('SELECT positions FROM books')[0] === 3);
  expect(await exported()).toBe(first);
});

test('a course of four megabytes is emptied, and the file that comes with that brings it back', async () => {
  const [pgn] = exportBook(withComments(largeBook(3000), 650), { player: 'Knight' });
  expect(pgn.length).toBeGreaterThan(3.9e6);
  const { discord, exported } = await withBook(pgn);
  const first = await exported();
  const [{ name, bytes }] = (await discord.run('book', { remove: 'all', colour: 'white' })).files;
  await discord.run('book', { file: discord.attach(name, bytes) });
  expect((await exported()) === first).toBe(true);
});

test('/unlink leaves nothing of a book that only the history had', async () => {
  const { discord, query, storedBytes, brought } = await withBook();
  await discord.run('book', { remove: 'all', colour: 'white' });
  expect(query('SELECT count(*) FROM book_undos')).toEqual([2]);
  await discord.run('unlink');
  expect(query('SELECT count(*) FROM book_undos UNION ALL SELECT count(*) FROM book_changes')).toEqual([
    0, 0,
  ]);
  expect(storedBytes()).not.toMatch(/secret of mine|mine\.pgn/);
  expect(buttonsOf(await discord.press(brought, 'Undo'))).toEqual([]);
});

test('options that ask for two things are refused, and nothing is done', async () => {
  const { discord, attach, query } = await withBook();
  for (const options of [
    { file: attach('1. d4'), add: '1. c4' },
    { study: 'https://lichess.org/study/abcd1234', remove: 'all' },
    { add: '1. c4', off: '1. e4' },
    { build: 25, remove: 'all' },
  ])
    expect((await discord.run('book', { ...options, colour: 'white' })).words).toContain(
      'several changes at once',
    );
  expect((await discord.run('book', { add: '1. c4', replace: true })).words).toMatch(
    /replace option belongs to a file/,
  );
  expect(query('SELECT count(*) FROM book_changes')).toEqual([1]);
});

test("a drill shows a course's comment without its markup", async () => {
  const comment = 'We take space [#] @@StartBracket@@and free the queen@@EndBracket@@.';
  const { discord, brought } = await withBook(`1. e4 {${comment}} e5 2. Nf3`);
  const { words } = await discord.press(await discord.press(brought, 'Drill'), 'e4');
  expect(words.replaceAll('\\', '')).toContain('We take space (and free the queen).');
});
