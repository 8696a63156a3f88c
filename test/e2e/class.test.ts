import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/time.js';
import { startClub } from '../support/club.js';
import { lessonSteps } from '../support/clubNight.js';
import { ADMIN, buttonsOf, COACH_ROLE, GUILD, member } from '../support/discord.js';
import { drillRightly } from '../support/drilling.js';
import { SHALLOW_ENGINE } from '../support/engine.js';
import { account, manyJson } from '../support/games.js';
import {
  ANNA,
  BORIS,
  CLARA,
  COACH,
  gamesOf,
  ITALIAN,
  NOW_MS,
  OTHER_GUILD,
  startClass,
} from '../support/smallClass.js';
import { until } from '../support/until.js';

test('a coach sees only those who have agreed, in this server, and until they leave', async () => {
  const { discord, query } = await startClass(SHALLOW_ENGINE);
  expect(query('SELECT channel_id FROM guilds')).toEqual([null]);
  await until(() => query("SELECT count(*) FROM summaries WHERE record LIKE '%costliest%'")[0] === 2, 90_000);
  const roster = await discord.run('class', {}, COACH);
  expect(roster.words).toMatch(/2 students.*1e5.*7 games.*4\. Ng5.*Anna/s);
  const lesson = await discord.press(roster, 'What should I teach', COACH);
  expect(lesson.words).toMatch(/^Leaving nothing to be taken.*in 8 of their last 14 games.*not `4. Ng5`/s);
  const example = await discord.press(lesson, 'Start', COACH);
  expect(example.words).toMatch(/loses a knight.*a habit of 1e5 \(4 games\) and Anna \(4 games\)/s);
  const pgn = lesson.files.find(({ name }) => name === 'lesson.pgn').bytes.toString();
  expect([/\(\s*4\. Ng5/.test(pgn), /Anna|1e5/.test(pgn)]).toEqual([true, false]);
  const csv = (await discord.press(roster, 'Export', COACH)).files[0].bytes.toString();
  expect(csv).toMatch(/^\ufeffName,.*\r\n'1e5,7,0,.*\r\nAnna,7,0,.*\r\n$/);
  const page = await discord.press(roster, 'Anna', COACH);
  const finding = await discord.press(page, '1', COACH);
  expect(buttonsOf(finding).map(({ label }) => label)).toEqual([
    'Homework for Anna',
    'Try it',
    'Play it out',
    'Show me',
    'Back to Anna',
  ]);
  for (const { words, isPrivate } of [roster, lesson, example, page])
    expect([words.includes('Clara'), isPrivate]).toEqual([false, true]);

  const elsewhere = { ...COACH, ...ADMIN, guild: OTHER_GUILD };
  const demoted = { user: COACH.user };
  expect((await discord.run('class', { student: 'Clara' }, COACH)).words).toContain('nobody in this');
  expect((await discord.run('class', {}, elsewhere)).words).toContain('Nobody has joined');
  expect((await discord.press(roster, 'Anna', elsewhere)).words).toContain('nobody in this');
  expect((await discord.press(roster, 'Anna', demoted)).words).toContain("this server's coaches");
  expect((await discord.press(roster, 'Anna', BORIS)).words).toContain('belongs to');
  expect((await discord.run('class', { student: 'Anna' }, BORIS)).words).toContain("this server's coaches");
  const offered = (caller) => discord.complete('class', { student: 'a' }, caller);
  expect(await Promise.all([COACH, BORIS, elsewhere].map(offered))).toEqual([
    [{ name: 'Anna', value: 'Anna' }],
    [],
    [],
  ]);

  await discord.press(await discord.run('class', {}, ANNA), 'Leave', ANNA);
  for (const [message, label] of [
    [roster, 'Anna'],
    [page, '1'],
    [finding, 'Homework for'],
  ])
    expect((await discord.press(message, label, COACH)).words).toContain('nobody in this');
  for (const [message, label] of [
    [roster, 'What should I teach'],
    [lesson, 'Start'],
  ])
    expect((await discord.press(message, label, COACH)).words).not.toContain('Anna');
  expect((await discord.press(roster, 'Export', COACH)).files[0].bytes.toString()).not.toContain('Anna');
  discord.departed.add(BORIS.user);
  expect((await discord.press(roster, '1e5', COACH)).words).toContain('nobody in this');
  expect(query('SELECT id FROM students UNION SELECT student_id FROM lesson_positions')).toEqual([]);
  expect((await discord.press(lesson, 'Start', COACH)).words).toContain('no longer kept');
  expect((await discord.press(roster, 'What should I teach', COACH)).words).toContain('No two');
});

test('homework enters the week and the drills, leaves the book alone, and is checked in games', async () => {
  const club = await startClass();
  const { discord, lichess, query, start, bot } = club;
  await discord.run('book', { add: '1. e4 e5 2. Nf3 Nc6 3. Bb5' }, ANNA);
  await drillRightly(club, await discord.run('drill', {}, ANNA), ANNA, 3);
  const book = () =>
    query('SELECT moves FROM book_positions UNION ALL SELECT max(due_at) FROM drills WHERE id = 3');
  const before = book();

  const set = await discord.run('class', { line: '1. e4 e5 2. Nf3 Nc6 3. d4', due: 'thu' }, COACH);
  expect(set.words).toMatch(
    /Scotch Game as White.*Thursday 15 January: 3 positions.*Not yet learnt\*\*: 1e5 and Anna/s,
  );
  const page = await discord.press(await discord.run('week', {}, ANNA), '1) Homework', ANNA);
  expect(page.words).toMatch(/0 of 3.*your book has `3. Bb5`/s);
  await drillRightly(club, await discord.press(page, 'Drill it', ANNA), ANNA, 3);
  expect((await discord.run('week', {}, CLARA)).words).not.toContain('Homework');

  await bot.stop();
  lichess.games.push(...gamesOf('Anna', 2, 'e4 e5 Nf3 Nc6 d4 exd4', 300), ...gamesOf('1e5', 1, ITALIAN, 310));
  await start(NOW_MS + 7 * DAY_MS);
  for (const caller of [ANNA, BORIS]) await discord.run('week', {}, caller);
  const roster = await discord.run('class', {}, COACH);
  expect(roster.words).toMatch(/1e5\*\* ⚠️ homework overdue.*Anna.*1 of 1 learnt, 1 played/s);
  const status = await discord.press(await discord.press(roster, 'Homework', COACH), '1', COACH);
  expect(status.words).toMatch(
    /Learnt\*\*: Anna.*Played it\*\*: Anna \(2 of 2 games\).*something else\*\*: 1e5/s,
  );
  expect((await discord.press(status, 'What they missed', COACH)).words).toContain(
    '**3\\. d4** after `1. e4 e5 2. Nf3 Nc6`: 1e5 (3. Bc4 in 1 game).',
  );
  expect((await discord.press(status, 'Change', COACH, '2026-02-30')).words).toContain('is not a day');
  expect((await discord.press(status, 'Change', COACH, '2026-02-03')).words).toContain('Tuesday 3 February');

  const asked = await discord.run('class', { line: '1. d4', student: 'Anna' }, COACH);
  const second = await discord.press(asked, 'Set it all the same', COACH);
  const withBoth = await discord.run('week', {}, ANNA);
  expect(withBoth.words).toMatch(/⬜ \*\*1\) Homework.*✅ \*\*2\) Homework/s);
  await drillRightly(
    club,
    await discord.press(await discord.press(withBoth, '1)', ANNA), 'Drill it', ANNA),
    ANNA,
    1,
  );
  expect((await discord.run('week', {}, ANNA)).words.match(/✅ \S+ Homework/g)).toHaveLength(2);

  for (const each of [second, status]) await discord.press(each, 'Cancel', COACH);
  expect((await discord.press(page, 'Drill it', ANNA)).words).toContain('was cancelled');
  await discord.run('drill', {}, ANNA);
  expect([book(), query("SELECT source FROM cards WHERE source = 'homework' AND user_id LIKE '%1'")]).toEqual(
    [before, []],
  );
});

test('a lesson stands for a week, then moves on, and each half has its own pairs and homework', async () => {
  const { discord, lichess, start, query } = await startClub();
  const names = ['Anna', 'Boris', 'Clara', 'Dmitri', 'Elena'];
  const bot = await start(NOW_MS, SHALLOW_ENGINE);
  for (const [n, name] of names.entries()) {
    const own = account(name, [1000, 2000, 1100, 1900, 1500][n]);
    const games = [
      ['white', `${ITALIAN} Ng5 Qxg5`],
      ['white', 'e4 c5 Nf3 d6 Ne5 dxe5'],
      ['white', 'e4 e6 d4 d5 Nc3 Bb4 h3 dxe4'],
      ['white', 'e4 e5 Nf3 Nc6 Bb5 Qg5 Nc3 Qd8'],
      ['black', 'e4 e5 Nf3 Nf6 Qe2 Nc6 Qa6 Be7'],
      ['black', 'e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#'],
    ].flatMap(([colour, moves], i) =>
      manyJson(
        2,
        { moves, players: { white: account('Rival'), black: account('Rival'), [colour]: own } },
        20 * n + 2 * i,
      ),
    );
    lichess.add(name, games);
    await discord.run('link', { username: name }, member(n + 1));
    await discord.press(await discord.run('class', {}, member(n + 1)), 'Join', member(n + 1));
  }
  await discord.run('setup', { coach: COACH_ROLE }, { ...member(8), ...ADMIN });
  await until(() => query("SELECT 1 FROM summaries WHERE record LIKE '%hanging%'").length === 5, 90_000);
  const teach = async () =>
    discord.press(await discord.run('class', {}, COACH), 'What should I teach', COACH);
  const titleOf = ({ words }) => words.split('\n')[0];
  const first = await teach();
  const { pairs } = await lessonSteps(discord, first, COACH);
  expect(pairs.words).toMatch(/Boris to Dmitri.*Clara to Anna.*Elena plays you/s);
  expect(titleOf(await teach())).toBe(titleOf(first));

  const weaker = await lessonSteps(discord, await discord.press(first, 'For the weaker', COACH), COACH);
  expect(titleOf(weaker.overview)).not.toBe(titleOf(first));
  expect(weaker.steps.map(({ words }) => words).join()).not.toMatch(/Boris|Dmitri/);
  expect((await discord.press(weaker.homework, 'Set the', COACH)).words).toMatch(
    /weaker half.*Anna, Clara and Elena\./s,
  );
  const weeks = await Promise.all([ANNA, BORIS].map((caller) => discord.run('week', {}, caller)));
  expect(weeks.map(({ words }) => [words.includes('Homework'), words.includes('weaker')])).toEqual([
    [true, false],
    [false, false],
  ]);

  await bot.stop();
  await start(NOW_MS + 7 * DAY_MS, SHALLOW_ENGINE);
  const second = await teach();
  expect(second.words).toContain('Tell them');
  expect([first, weaker.overview].map(titleOf)).not.toContain(titleOf(second));
  expect((await discord.press(second, 'Another idea', COACH)).words).not.toContain(titleOf(second));
  expect((await discord.press(first, 'Start', COACH)).words).toContain('Example 1');
}, 180_000);

test('a study is homework for one student, and a coach is asked whose goal it is', async () => {
  const { discord, lichess, query } = await startClass();
  lichess.studies.set('abcd1234', {
    pgn: '[StudyName "**Open** games"]\n\n1. e4 e5 {Solid} 2. Nf3 (2. f4 d5) 2... Nc6 *',
    modified: 'then',
  });
  const set = await discord.run(
    'class',
    { study: 'lichess.org/study/abcd1234', colour: 'black', student: 'anna' },
    COACH,
  );
  expect(set.words).toMatch(/\\\*\\\*Open.*For Anna.*3 positions/s);
  const page = await discord.press(await discord.run('week', {}, ANNA), '1) Homework', ANNA);
  expect(page.files.at(-1).bytes.toString()).toContain('{Solid}');
  expect((await discord.run('week', {}, BORIS)).words).not.toContain('Homework');
  expect((await discord.run('class', { line: '1. e4', colour: 'black' }, COACH)).words).toContain(
    'no move for that colour',
  );

  const asked = await discord.press(
    await discord.run('suggest', { username: 'Anna' }, COACH),
    'Make it my goal',
    COACH,
  );
  expect([asked.words.includes('or for your students'), query('SELECT 1 FROM goals')]).toEqual([true, []]);
  expect((await discord.press(asked, 'Homework for one', COACH, '1e5')).words).toContain('For 1e5');
  expect((await discord.press(asked, 'My own goal', COACH)).words).toContain('Your goal');
  expect((await discord.run('setup', { coach: GUILD }, ADMIN)).words).toContain('whole server');
});

test('/unlink leaves no plan, summary, practice, reminder, class or homework', async () => {
  const club = await startClass();
  const { discord, query, storedBytes } = club;
  await discord.press(await discord.run('class', {}, ANNA), 'Send me homework', ANNA);
  await discord.run('class', { line: '1. d4' }, COACH);
  await discord.run('class', { line: '1. d4 d5', student: 'Anna' }, COACH);
  await until(() => discord.directs.length === 2);
  const week = await discord.run('week', {}, ANNA);
  await discord.press(await discord.press(week, 'Reminders', ANNA), 'Send me the plan', ANNA);
  await discord.move(
    await discord.press(await discord.press(week, '1)', ANNA), 'Drill it', ANNA),
    'e4',
    ANNA,
  );
  expect(query('SELECT played FROM homework_misses')).toHaveLength(1);
  const holding = () =>
    [
      'week_plans',
      'summaries',
      'practice',
      'reminders',
      'students',
      'assignments',
      'findings',
      'homework_notices',
    ].filter((table) => query(`SELECT 1 FROM ${table} WHERE user_id = '${ANNA.user}'`).length > 0);
  expect(holding()).toHaveLength(8);

  await discord.run('unlink', {}, ANNA);
  expect([
    holding(),
    query('SELECT user_id FROM assignments UNION SELECT played FROM homework_misses'),
  ]).toEqual([[], ['']]);
  expect(storedBytes()).not.toMatch(new RegExp(`${ANNA.user}|Anna`));
});

test('/help fits a newcomer, a member, a coach and an admin', async () => {
  const { discord } = await startClass();
  const titles = async (caller) => (await discord.run('help', {}, caller)).embeds.map(({ title }) => title);
  expect(await Promise.all([member(7), ANNA, COACH, { ...BORIS, ...ADMIN }].map(titles))).toEqual([
    ['Start here'],
    ['Start with /week'],
    ['Start here', 'As a coach'],
    ['Start with /week', 'As a coach', 'As an admin'],
  ]);
});
