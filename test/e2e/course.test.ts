import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { everyMoveIn, readChapters } from '../../src/games/pgn/readChapters.js';
import { expectPng, startClub } from '../support/club.js';
import { buttonsOf } from '../support/discord.js';
import { member } from '../support/discordGuilds.js';
import { drillRightly } from '../support/drilling.js';
import { SHALLOW_ENGINE } from '../support/engine.js';

const CHAPTERS = [
  '[ChapterName "French"]\n\n1. e4 e6 2. d4 d5 3. e5 c5 4. c3 *',
  '[ChapterName "Spanish"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 *',
].join('\n\n');

const labelsOf = (message) => buttonsOf(message).map(({ label }) => label);

test('a course is read, resumed after a restart, added to the book, drilled, exported and forgotten', async () => {
  const { discord, start, query } = await startClub();
  const bot = await start(undefined, SHALLOW_ENGINE);
  await discord.run('book', { add: '1. e4 c5' });
  const screen = await discord.run('opening', { name: 'Caro-Kann' });
  const steps = [await discord.press(screen, 'Learn this opening')];
  expect(steps[0].isPrivate).toBe(true);
  expect(steps[0].words).toMatch(
    /^Caro-Kann Defense for Black.*White goes on with.*2\. d4.*Stockfish's choice/s,
  );
  while (labelsOf(steps.at(-1)).includes('Next')) steps.push(await discord.press(steps.at(-1), 'Next'));
  expect(steps.at(-1).words).toContain(`Step ${steps.length} of ${steps.length}`);
  expect(steps.at(-1).words).toMatch(/This line ends here.*Your plan as Black.*\*\*You:\*\*/s);
  expectPng(steps[1].files[0]);
  if (process.env.TABIYA_TRANSCRIPT) {
    writeFileSync(
      join(process.env.TABIYA_TRANSCRIPT, 'course.txt'),
      steps.map(({ words }) => words).join('\n\n'),
    );
    writeFileSync(join(process.env.TABIYA_TRANSCRIPT, 'course.png'), steps[2].files[0].bytes);
  }

  const sideline = await discord.press(steps[0], '2. Nf3');
  expect([sideline.isInPlace, sideline.words]).toEqual([
    true,
    expect.stringMatching(/White plays `2. Nf3`.*Play/s),
  ]);
  await bot.stop();
  await start(undefined, SHALLOW_ENGINE);
  expect((await discord.press(screen, 'Learn this opening')).words).toBe(sideline.words);

  const end = steps.at(-1);
  const [chapter] = readChapters('course', (await discord.press(end, 'PGN')).files[0].bytes.toString());
  const moves = everyMoveIn(chapter);
  expect(chapter.slips).toEqual([]);
  expect(moves.filter(({ next }) => next.length === 0)).toHaveLength(
    steps.filter(({ words }) => words.includes('This line ends here')).length,
  );
  expect(moves.filter(({ comments }) => comments).length).toBeGreaterThan(moves.length / 2);

  const clash = await discord.press(end, 'Drill the course');
  expect(clash.words).toMatch(/Where this has `1…c6`, your book has `1…c5`/);
  const added = await discord.press(clash, 'Take the new move');
  expect(added.words).toContain('now has the course on `1. e4 c6`');
  const own = new Set(moves.filter(({ index }) => index % 2).map(({ before }) => before));
  expect(new Set(query("SELECT position FROM cards WHERE source = 'book'"))).toEqual(own);
  expect((await discord.press(end, 'Drill the course')).words).toMatch(/^Black to move/);
  expect(new Set(JSON.parse(query('SELECT pending FROM rounds')[0]))).toEqual(own);
  await discord.press(added, 'Undo');
  expect(query("SELECT position FROM cards WHERE source = 'book'")).toHaveLength(1);

  await discord.run('unlink');
  expect(query('SELECT id FROM courses')).toEqual([]);
  expect((await discord.press(end, 'Back')).words).toContain('no longer kept');
});

async function withChapters() {
  const club = await startClub();
  const { discord, query } = club;
  await club.start();
  await discord.run('book', { file: discord.attach('mine.pgn', Buffer.from(CHAPTERS)), colour: 'white' });
  const answers = () => query('SELECT sum(answers) FROM drills')[0];
  /** How many questions the round has, and the first. */
  const roundOf = async (options) => {
    const before = answers();
    const first = await discord.run('drill', options);
    expect((await drillRightly(club, first, member(1), 20)).words).toContain('Round over');
    return [answers() - before, first.words];
  };
  return { ...club, roundOf };
}

test('a drill keeps to a colour, an opening and a depth for the whole round', async () => {
  const { discord, roundOf } = await withChapters();
  await discord.run('book', { add: '1. d4 d5 2. c4 e6' });
  expect(await roundOf({ colour: 'black' })).toEqual([2, expect.stringMatching(/^Black to move/)]);
  expect(await roundOf({ opening: 'French Defense', depth: 3 })).toEqual([
    2,
    expect.stringContaining('1. e4 e6'),
  ]);
  expect(await roundOf({ opening: '1. e4 e5 2. Nf3' })).toEqual([2, expect.stringContaining('2. Nf3 Nc6')]);
  expect((await discord.run('drill', { colour: 'black', opening: 'French Defense' })).words).toContain(
    'nothing to practise as Black, in the French Defense',
  );
  expect((await discord.complete('drill', { opening: 'caro' }))[0].value).toBe('Caro-Kann Defense');
});

test('a drill keeps to a chapter, also when none of it is due', async () => {
  const { discord, roundOf } = await withChapters();
  expect((await roundOf({ chapter: 'French' }))[0]).toBe(4);
  expect((await roundOf({ chapter: 'fren' }))[0]).toBe(4);
  expect((await roundOf({ chapter: 'Spanish' }))[0]).toBe(3);
  expect((await discord.run('drill', { chapter: 'Dutch' })).words).toContain('no chapter called');
  expect((await discord.run('drill', { chapter: 'French' }, member(2))).words).toContain('no chapters');
});

test('a chapter is offered to its owner while its lines are in the book', async () => {
  const { discord, query } = await withChapters();
  const offered = async (caller) =>
    (await discord.complete('drill', { chapter: '' }, caller)).map(({ value }) => value);
  const removed = await discord.run('book', { remove: '1. e4 e6' });
  expect(await offered()).toEqual(['Spanish']);
  await discord.press(removed, 'Undo');
  expect(await offered()).toEqual(['French', 'Spanish']);
  expect(await offered(member(2))).toEqual([]);
  await discord.run('unlink');
  expect(query('SELECT name FROM book_chapters')).toEqual([]);
});

test('without an engine a course says so, and it is made anew once there is one', async () => {
  const { discord, start } = await startClub();
  const bot = await start();
  const screen = await discord.run('opening', { name: '1. e4 e5 2. Nf3' });
  expect((await discord.press(screen, 'Learn this opening')).words).toContain('Made without Stockfish');
  await bot.stop();
  await start(undefined, SHALLOW_ENGINE);
  const { words } = await discord.press(screen, 'Learn this opening');
  expect(words).toContain("Stockfish's choice");
  expect(words).not.toContain('Made without');
});
