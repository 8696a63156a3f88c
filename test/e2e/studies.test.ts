import { expect, test } from 'vitest';
import { HOUR_MS } from '../../src/base/time.js';
import { bookIn, movesAfter, studyPgn } from '../support/books.js';
import { startClub } from '../support/club.js';
import { ADMIN, buttonsOf } from '../support/discord.js';
import { EPOCH_MS } from '../support/games.js';

const ID = 'abcd1234';
const LINK = `https://lichess.org/study/${ID}`;
const CHAPTERS = {
  openGame: '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4',
  sicilian: '1. e4 c5 2. c3 d5 3. exd5 Qxd5 4. d4',
  frenchDf: '1. e4 e6 2. d4',
  caroKann: '1. e4 c6 2. Nc3',
};
const { openGame, sicilian, frenchDf, caroKann } = CHAPTERS;

async function following(link = LINK) {
  const club = await startClub();
  const { discord, lichess } = club;
  let hours = 0;
  let bot = await club.start(EPOCH_MS);
  const study = {};
  const write = (chapters) =>
    Object.assign(study, {
      pgn: studyPgn(ID, chapters),
      modified: new Date(EPOCH_MS + hours * HOUR_MS).toUTCString(),
    });
  lichess.studies.set(ID, write(CHAPTERS));
  const show = () => discord.run('book', { colour: 'white' });
  return {
    ...club,
    study,
    show,
    brought: await discord.run('book', { study: link }),
    /** Two hours on, when the study is looked at again. With `chapters`, its author has changed it to those. */
    async later(chapters = undefined) {
      await bot.stop();
      hours += 2;
      if (chapters) write(chapters);
      bot = await club.start(EPOCH_MS + hours * HOUR_MS);
    },
    async bookAfter(...lines) {
      const [{ bytes }] = (await discord.press(await show(), 'Export PGN')).files;
      return lines.map((sans) => movesAfter(bookIn(bytes.toString()), sans));
    },
  };
}

test('a change to a study is told once, and can be undone; an unchanged study is not downloaded', async () => {
  const { discord, lichess, later, show, bookAfter } = await following();
  await later();
  lichess.requests.length = 0;
  expect((await show()).words).toContain('It follows [a Lichess study]');
  expect(lichess.requests.map(({ method }) => method)).toEqual(['HEAD']);

  await later({ openGame, sicilian, frenchDf, pircDefc: '1. e4 d6 2. d4' });
  const drill = await discord.run('drill');
  expect(drill.words).toMatch(
    /has changed.*takes out 1 move of yours, from `1. e4 c6`; adds 1 move.*`1. e4 d6`/,
  );
  expect((await show()).words).not.toContain('has changed');
  await discord.press(drill, 'Undo the update');
  await later();
  expect(await bookAfter('e4')).toEqual(['e5 c5 e6 c6']);
});

test('a chapter that its author turns round stays in the book', async () => {
  const { later, show } = await following();
  await later({ ...CHAPTERS, openGame: [openGame, 'black'], sicilian: [sicilian, 'black'] });
  expect((await show()).words).toMatch(/^Your book for White: 9 positions\n(?!.*(lost|changed\.))/s);
});

test("a deleted chapter leaves the member's own lines under it", async () => {
  const { discord, later, bookAfter } = await following();
  await discord.run('book', { add: '1. e4 e6 2. d4 d5 3. e5' });
  await later({ openGame, sicilian });
  expect(await bookAfter('e4', 'e4 e6 d4 d5')).toEqual(['e5 c5 e6', 'e5']);
});

test('a great loss is asked about, and either answer is kept to', async () => {
  const { discord, later, show, bookAfter } = await following();
  await later({ frenchDf, caroKann });
  const question = await show();
  expect(question.words).toMatch(
    /9 positions.*lost a lot.*take out 6 moves.*Nothing changes until you choose/s,
  );
  const taken = await discord.press(question, 'Follow the study');
  expect(taken.words).toContain('3 positions');
  await discord.press(taken, 'Undo');
  expect(await bookAfter('e4')).toEqual(['e5 c5 e6 c6']);

  await later(CHAPTERS);
  await show();
  await later({ openGame });
  await discord.press(await show(), 'Keep my lines');
  await later();
  expect((await show()).words).toMatch(/^Your book for White: 9 positions\n(?!.*lost a lot)/s);
});

test("a download that ends halfway undoes none of the member's edits when the rest returns", async () => {
  const { discord, study, later, show, bookAfter } = await following();
  await discord.run('book', { off: '1. e4 e6' });
  await discord.run('book', { remove: '1. e4 c6' });
  await later({ openGame, sicilian });
  await show();
  await later();
  // Its date is the same, since the study itself never changed.
  study.pgn = studyPgn(ID, { ...CHAPTERS, pircDefc: '1. e4 d6 2. d4' });
  expect(await bookAfter('e4')).toEqual(['e5 c5 d6']);
});

test('a second study never takes away the lines of the first', async () => {
  const { discord, lichess, later, bookAfter } = await following();
  const other = (chapters, modified) =>
    lichess.studies.set('efgh5678', { pgn: studyPgn('efgh5678', chapters), modified });
  other(
    { pircDefc: '1. e4 d6 2. d4', english1: '1. c4 e5 2. g3 Nf6 3. Bg2' },
    'Thu, 01 Jan 2026 00:00:00 GMT',
  );
  const second = await discord.run('book', { study: 'https://lichess.org/study/efgh5678' });
  expect(second.words).toContain('no longer follows the other one, whose lines stay');
  other({ english1: '1. c4 e5 2. g3 Nf6 3. Bg2' }, 'Fri, 02 Jan 2026 00:00:00 GMT');
  await later();
  expect(await bookAfter('', 'e4')).toEqual(['e4 c4', 'e5 c5 e6 c6']);
});

test('/book says what is wrong with a study, and the book stays', async () => {
  const { lichess, study, later, show } = await following();
  const troubles = {
    'emptied of its moves': () =>
      Object.assign(study, { pgn: studyPgn(ID, { chapter1: '' }), modified: 'x' }),
    'made private': () => Object.assign(study, { isPrivate: true }),
    'Lichess did not answer': () => lichess.faults.push('hang'),
    'has been deleted': () => lichess.studies.clear(),
  };
  for (const [words, cause] of Object.entries(troubles)) {
    await later();
    cause();
    expect((await show()).words).toMatch(new RegExp(`9 positions.*${words}.*stays as it was`, 's'));
  }
});

test("a chapter's link brings that chapter, and more can be added, or the whole study", async () => {
  const { discord, brought, later, bookAfter } = await following(`${LINK}/frenchDf`);
  expect(brought.words).toContain('follows 1 chapter of that study');
  await discord.run('book', { study: `${LINK}/caroKann` });
  await later({ ...CHAPTERS, frenchDf: '1. e4 e6 2. d3' });
  expect(await bookAfter('e4', 'e4 e6')).toEqual(['e6 c6', 'd3']);
  const whole = await discord.press(brought, 'Add the whole study');
  expect(buttonsOf(whole).map(({ label }) => label)).not.toContain('Add the whole study');
  expect(await bookAfter('e4')).toEqual(['e5 c5 e6 c6']);
});

test('a coach sets chosen chapters as homework', async () => {
  const { discord } = await following();
  const set = await discord.run('class', { study: `${LINK}/frenchDf ${LINK}/caroKann` }, ADMIN);
  expect(set.words).toContain('3 positions');
});
