import { expect, test } from 'vitest';
import { lineOf, nextPly } from '../../src/chess/line.js';
import { ADMIN, buttonsOf, CHANNEL, member, OTHER_CHANNEL, optionsOf, POSTING } from '../support/discord.js';
import { drillRightly } from '../support/drilling.js';
import { SHALLOW_ENGINE } from '../support/engine.js';
import { ANNA, BORIS, CLARA, COACH, NOW_MS, startClass } from '../support/smallClass.js';
import { until } from '../support/until.js';

const SCOTCH = '1. e4 e5 2. Nf3 Nc6 3. d4';
const labelsOf = (message) => buttonsOf(message).map(({ label }) => label);
const directly = (caller) => ({ ...caller, isDirect: true });

async function allowMessages(discord, caller) {
  await discord.press(await discord.run('class', {}, caller), 'Send me homework', caller);
}

async function firstHomework(discord, caller) {
  return discord.press(await discord.run('week', {}, caller), '1) Homework', caller);
}

test('homework comes by direct message or in the channel, the coach sees the misses, and reminds once', async () => {
  const club = await startClass();
  const { discord } = club;
  await allowMessages(discord, ANNA);
  const set = await discord.run('class', { line: SCOTCH, note: '@everyone **Bring** a board' }, COACH);
  expect(set.content).toContain(
    `1 student hears of it by direct message. 1 student hears of it in <#${CHANNEL}>`,
  );
  const [direct, notice] = await until(
    () => discord.directs[0] && discord.posts[0] && [discord.directs[0], discord.posts[0]],
  );
  expect([direct.user, direct.words]).toEqual([
    ANNA.user,
    expect.stringMatching(/^New homework: Scotch Game as White.*@\u200beveryone \\\*\\\*Bring/s),
  ]);
  expect(notice.words).toBe(
    '**New homework** for the class: Scotch Game as White, due on Friday 16 January.',
  );
  expect((await discord.press(notice, 'My homework', CLARA)).words).toContain("Join this server's class?");

  const own = await discord.press(direct, 'Open it', directly(ANNA));
  await drillRightly(club, await discord.press(own, 'Drill it', directly(ANNA)), directly(ANNA), 3);
  const page = await discord.press(notice, 'My homework', BORIS);
  expect([page.isPrivate, page.words]).toEqual([true, expect.stringContaining('a board')]);
  await discord.move(
    await drillRightly(club, await discord.press(page, 'Drill it', BORIS), BORIS, 2),
    'Bc4',
    BORIS,
  );
  expect((await discord.press(set, 'What they missed', COACH)).embeds[0].description).toBe(
    '**3\\. d4** after `1. e4 e5 2. Nf3 Nc6`: 1e5 (3. Bc4).',
  );

  await allowMessages(discord, BORIS);
  const reminded = await discord.press(set, 'Remind', COACH);
  expect([reminded.content, labelsOf(reminded).includes('Remind them')]).toEqual([
    '1 student hears of it by direct message.',
    false,
  ]);
  expect(await until(() => discord.directs[1])).toMatchObject({
    user: BORIS.user,
    words: expect.stringMatching(/^A reminder/),
  });
  expect((await discord.press(set, 'Remind', COACH)).words).toContain('its one reminder');
  await discord.press(set, 'Change the date', COACH, 'tomorrow');
  expect((await discord.press(set, 'What they missed', COACH)).words).toContain('3. Bc4');

  await discord.press(direct, 'Stop these', directly(ANNA));
  expect(labelsOf(await discord.run('class', {}, ANNA))).toContain('Send me homework by direct message');
  expect([discord.directs.length, discord.posts.length]).toEqual([2, 1]);
});

test("a refused message goes to the weekly post's channel, and a restart neither loses a notice nor repeats one", async () => {
  const { discord, bot, start, query } = await startClass();
  await allowMessages(discord, ANNA);
  discord.directErrors.set(ANNA.user, 50_007);
  await discord.run('setup', { channel: OTHER_CHANNEL }, ADMIN);
  await discord.run('class', { line: SCOTCH, student: 'Anna', note: 'Just for you' }, COACH);
  const notice = await until(() => discord.posts[0]);
  expect([notice.channel_id, notice.words]).toEqual([
    OTHER_CHANNEL,
    '**New homework** for some of the class, due on Friday 16 January.',
  ]);
  expect((await discord.press(notice, 'My homework', BORIS)).words).toContain('not for you');
  expect((await discord.press(notice, 'My homework', ANNA)).words).toContain('Just for you');
  expect(query('SELECT max(wants_messages) FROM students')).toEqual([0]);

  const [kept, cancelled] = [
    await discord.run('class', { line: '1. e4 e5 2. Nf3 f6' }, COACH),
    await discord.run('class', { line: '1. d4 g5' }, COACH),
  ];
  for (const { content } of [kept, cancelled]) expect(content).toContain('That waits 5 minutes');
  await discord.press(cancelled, 'Cancel', COACH);
  await bot.stop();
  await start(NOW_MS + 600_000);
  await until(
    () => query('SELECT 1 FROM homework_notices WHERE NOT is_sent').length === 0 && discord.posts[1],
  );
  expect(discord.posts.slice(1).map(({ words }) => words)).toEqual([expect.stringContaining('Damiano')]);
});

test('a coach is told when the bot may post nowhere, and keeps the reminder', async () => {
  const { discord } = await startClass();
  discord.setPermissions(1024);
  const set = await discord.run('class', { line: SCOTCH }, COACH);
  expect(set.content).toContain('may not post here, so 2 students will find it only in');
  expect(labelsOf(await discord.press(set, 'Remind', COACH))).toContain('Remind them');
  discord.setPermissions(POSTING);
  await discord.press(set, 'Remind', COACH);
  expect((await until(() => discord.posts[0])).words).toContain('A reminder of homework');
});

test('whoever joined on the old list is asked, and shows no more until they agree', async () => {
  const { discord, query } = await startClass();
  const oldPage = {
    id: '1',
    isPrivate: true,
    components: [{ components: [{ label: 'Join', custom_id: 'class!|join' }] }],
  };
  const asked = await discord.press(oldPage, 'Join', CLARA);
  expect(asked.words).toMatch(
    /played it\n\*\*New, and only if you agree.*which moves you missed.*without your name/s,
  );
  const set = await discord.run('class', { line: '1. d4' }, COACH);
  const game = await discord.run('class', { game: 'French Defense' }, COACH);
  expect(game.words).toMatch(/Not yet done\*\*: 1e5 and Anna.*Yet to agree to show it\*\*: Clara/s);
  async function miss() {
    const page = await firstHomework(discord, CLARA);
    await discord.move(await discord.press(page, 'Drill it', CLARA), 'e4', CLARA);
    return [page.words, (await discord.press(set, 'What they missed', COACH)).words];
  }
  expect(await miss()).toEqual([
    expect.stringContaining('May your coach see more'),
    expect.stringMatching(/No missed move.*leaves out 1 student/s),
  ]);
  expect(query('SELECT 1 FROM homework_misses')).toEqual([]);

  await discord.press(asked, 'Agree', CLARA);
  expect(await miss()).toEqual([
    expect.not.stringContaining('May your'),
    expect.stringContaining('Clara (1. e4)'),
  ]);
  await discord.press(await discord.run('class', {}, CLARA), 'Leave', CLARA);
  await discord.press(asked, 'Agree', CLARA);
  expect(query('SELECT count(*) FROM students UNION ALL SELECT count(*) FROM homework_misses')).toEqual([
    2, 0,
  ]);
});

test('chosen chapters are homework, and options that do not fit are refused', async () => {
  const { discord } = await startClass();
  const chapters = { Scotch: SCOTCH, French: '1. e4 e6 2. d4 {Take the centre}', Sicilian: '1. e4 c5 2. c3' };
  const pgn = Object.entries(chapters).map(([name, moves]) => `[ChapterName "${name}"]\n\n${moves} *\n\n`);
  const file = discord.attach('white.pgn', Buffer.from(pgn.join('')));
  const set = async (options) => (await discord.run('class', options, COACH)).words;
  expect(await set({ file, colour: 'white', chapters: 'sicil, 2-2' })).toMatch(
    /French \+ Sicilian as White.*3 positions/s,
  );
  const handed = (await firstHomework(discord, ANNA)).files.at(-1).bytes.toString();
  expect([/Take the centre/.test(handed), /c3/.test(handed), /Nf3/.test(handed)]).toEqual([
    true,
    true,
    false,
  ]);

  for (const [options, words] of [
    [{ file, colour: 'white', chapters: '4' }, 'choose from 1) Scotch, 2) French, 3) Sicilian'],
    [{ line: SCOTCH, chapters: '1' }, 'parts of a study or a file'],
    [{ note: 'Work hard' }, 'belongs to homework'],
    [{ exercises: 5, game: 'French' }, 'only one of them'],
    [{ exercises: 5 }, 'made by Stockfish'],
    [{ game: 'Nf3 Nf6 Ng1 Ng8 '.repeat(7) }, 'by move 12'],
    [{ game: '1. f3 e5 2. g4 Qh4#' }, 'no move'],
  ])
    expect(await set(options)).toContain(words);
  expect((await discord.complete('class', { course: 'caro' }, COACH))[0].value).toContain('Caro-Kann');
});

test('a course, a game and exercises are homework, and tick themselves off', async () => {
  const club = await startClass(SHALLOW_ENGINE);
  const { discord, query } = club;
  const seen = async (set) =>
    (await discord.press(await discord.press(set, 'What they missed', COACH), 'Back', COACH)).words;
  const course = await discord.run('class', { course: 'Caro-Kann Defense', student: '1e5' }, COACH);
  expect(course.words).toMatch(/A course in the Caro-Kann Defense as Black.*\d\d positions/s);
  const page = await firstHomework(discord, BORIS);
  expect((await discord.press(page, 'Learn this', BORIS)).words).toContain('A course of');
  await drillRightly(club, await discord.press(page, 'Drill it', BORIS), BORIS, 2);
  expect(await seen(course)).toMatch(/1e5 \(2 of \d\d\)/);

  const game = await discord.run('class', { game: SCOTCH, student: 'Anna' }, COACH);
  const task = await firstHomework(discord, ANNA);
  await discord.press(await discord.press(task, 'Play it', ANNA), 'End', ANNA);
  expect(await seen(game)).toContain('Not yet done');
  let turn = await discord.press(task, 'Play it', ANNA);
  for (const san of ['a3', 'h3', 'b3', 'g3', 'a4']) {
    const options = optionsOf(turn).map(({ label }) => label);
    turn = await discord.choose(turn, options.includes(san) ? san : options[0], ANNA);
    if (labelsOf(turn).includes('Keep my move')) turn = await discord.press(turn, 'Keep', ANNA);
    if (optionsOf(turn).length === 0) break;
  }
  if (optionsOf(turn).length > 0) await discord.press(turn, 'End', ANNA);
  expect(await seen(game)).toContain('**Done**: Anna');

  const student = member(3);
  await discord.press(await discord.run('class', {}, student), 'Join', student);
  const exercises = await discord.run('class', { exercises: 2, student: 'Clara' }, COACH);
  await until(() => query('SELECT id FROM exercises').length > 1, 100_000);
  let screen = await discord.press(await firstHomework(discord, student), 'Do them', student);
  const missed = [];
  for (let taps = 0; taps < 20 && query('SELECT 1 FROM exercise_answers').length < 2; taps++) {
    const [record] = query(
      "SELECT exercises.record FROM todays JOIN exercises ON id = todays.record ->> '$.steps[0].id'",
    );
    const { moves, tempting, answer } = JSON.parse(record ?? '{}');
    if (labelsOf(screen)[0] === 'Next' || !record) {
      screen = await discord.press(screen, labelsOf(screen)[0], student);
      continue;
    }
    const isTempted = tempting && missed.length === 0;
    const { san } = nextPly(lineOf(moves), isTempted ? tempting : answer);
    if (isTempted) missed.push(san);
    screen = await discord.move(screen, san, student);
  }
  expect(await seen(exercises)).toContain('**Done**: Clara');
  expect((await discord.press(exercises, 'What they missed', COACH)).words).toContain(`${missed[0]})`);
}, 240_000);
