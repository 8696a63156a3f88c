import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/base/time.js';
import { startClub } from '../support/club.js';
import { ADMIN, buttonsOf, member } from '../support/discord.js';
import { fakeEngine, SHALLOW_ENGINE } from '../support/engine.js';
import { account, EPOCH_MS, manyJson } from '../support/games.js';
import { plain } from '../support/screenMoves.js';
import { until } from '../support/until.js';

const NOW_MS = EPOCH_MS + 5 * DAY_MS;
const ITALIAN = 'e4 e5 Nf3 Nc6 Bc4 Bc5';
const TYPED = '1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5';
const COACH = { ...member(9), ...ADMIN };

const annas = (count, moves, from) =>
  manyJson(count, { moves, players: { white: account('Anna'), black: account('Other') } }, from);
const GAMES = [...annas(3, `${ITALIAN} c3 Nf6`, 0), ...annas(4, `${ITALIAN} Ng5 Qxg5`, 3)];

/** She hangs a knight on move 4, and is in the class. */
async function startAnna(engine = SHALLOW_ENGINE) {
  const club = await startClub();
  club.lichess.add('Anna', GAMES);
  const bot = await club.start(NOW_MS, engine);
  const plainly =
    (ask) =>
    async (...given) => {
      const reply = await ask(...given);
      return { ...reply, words: plain(reply.words) };
    };
  const [run, press] = [club.discord.run, club.discord.press].map(plainly);
  await run('link', { username: 'Anna' });
  await press(await run('class'), 'Join');
  return { ...club, bot, run, press };
}

test("the book's sound move is the advice on every screen, also in a plan that was made before it", async () => {
  const { run, press } = await startAnna();
  expect((await run('week')).words).toContain('Learn 4. c3');
  await run('book', { add: `${TYPED} 4. d3` });
  expect((await run('mistakes')).words).toMatch(/Ng5 in 4 of 7 games.*Play \*\*4\. d3/s);
  const week = await run('week');
  expect(week.words).toMatch(/Learn 4\. d3.*4 of 7 games/);
  const question = await press(await press(week, '1) Learn'), 'Drill this');
  expect((await press(question, 'd3')).words).toMatch(/Right: 4\. d3.*1 of 1 right/s);
  expect((await press(question, 'd3')).words).toContain('That question is closed');
});

test('a move that is played on purpose leaves the week, and a clash with the goal is asked about', async () => {
  const { run, press } = await startAnna();
  await run('week');
  const finding = await run('mistakes');
  await press(finding, 'Make it my goal');
  const asked = await press(finding, 'I play this on purpose');
  expect(asked.words).toMatch(/your goal has `4\. c3`.*Nothing has changed/);
  expect((await run('mistakes')).words).toContain('loses a knight');
  await press(asked, 'Take the new move');
  expect((await run('week')).words).not.toContain('4. c3');
  expect((await run('goal')).words).toContain('you have chosen `4. Ng5`');
});

test('a typed mistake is named at once, in the drill and in the findings, and a button changes it', async () => {
  const { run, press } = await startAnna();
  const added = await run('book', { add: `${TYPED} 4. Ng5` });
  expect(added.words).toMatch(/finds 1 mistake.*Ng5` loses a knight\. Play \*\*4\. c3/s);
  expect((await run('mistakes')).words).toContain('Your book has it too');
  await run('drill');
  for (const move of ['e4', 'Nf3', 'Bc4']) await run('drill', { move });
  const marked = await run('drill', { move: 'Ng5' });
  expect(marked.words).toMatch(/You remembered 4\. Ng5, but the move is 4\. c3.*loses a knight/s);
  await press(marked, 'Change my book to 4. c3');
  expect((await run('book', { colour: 'white' })).words).not.toContain('Mistakes in it');
});

test('a coach is told of a mistake in typed homework, and asked before two pieces clash', async () => {
  const { run, press } = await startAnna();
  const trap = await run('class', { line: '1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7' }, COACH);
  expect(trap.words).toMatch(/Stockfish finds \d mistakes? in it.*Nx(e5|f7)`/s);
  await press(trap, 'Cancel it', COACH);

  await run('class', { line: '1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6' }, COACH);
  const asked = await run('class', { line: TYPED, student: 'Anna' }, COACH);
  expect(asked.words).toMatch(/has `3…Nf6` where this has `3…Bc5`.*Nothing is set yet/);
  expect((await run('week')).words.match(/Homework/g)).toHaveLength(1);
  await press(asked, 'Set it all the same', COACH);
  const older = await press(await run('week'), '1) Homework');
  expect(older.words).toMatch(/3\. Bc4 Bc5`.*Later homework has changed 1 move/s);
  await press(older, 'Drill it');
  for (const move of ['e5', 'Nc6']) await run('drill', { move });
  expect((await run('drill', { move: 'Bc5' })).words).toContain('3 of 3 right');
  expect((await run('week')).words.match(/3 of 3 positions learnt/g)).toHaveLength(2);
});

test('homework that is cancelled while it is on screen fails no move, and a file set again has its new comments', async () => {
  const { discord, run, press } = await startAnna();
  const setWith = (comment) =>
    run(
      'class',
      { file: discord.attach('lesson.pgn', Buffer.from(`1. d4 {${comment}} *`)), colour: 'white' },
      COACH,
    );
  await setWith('First words');
  const set = await setWith('Better words');
  const page = await press(await run('week'), '1) Homework');
  expect(page.files.at(-1).bytes.toString()).toContain('Better words');
  await press(page, 'Drill it');
  await press(set, 'Cancel it', COACH);
  expect((await run('drill', { move: 'e4' })).words).toContain('Right: 1. e4');
});

test('Skip ends a round that keeps to an assignment, and part of it is credited', async () => {
  const { run, press } = await startAnna();
  await run('class', { line: '1. d4 d5 2. c4' }, COACH);
  await press(await press(await run('week'), '1) Homework'), 'Drill it');
  expect((await press(await run('drill', { move: 'd4' }), 'Skip')).words).toMatch(
    /^Round over: 1 of 1 right/,
  );
  expect((await run('week')).words).toContain('1 of 2 positions learnt');
});

test('a list that is being read holds still while new games come', async () => {
  const { lichess, bot, start, run, press } = await startAnna();
  const first = await run('mistakes');
  await bot.stop();
  lichess.add('Anna', annas(9, 'e4 e6 Ba6 Nxa6', 121));
  await start(NOW_MS + 12 * HOUR_MS, SHALLOW_ENGINE);
  expect((await run('repertoire')).words).toContain('16 games used');
  const held = await press(first, 'Accuracy');
  expect([held.words.includes('1) 4. Ng5'), held.words.includes('Ba6')]).toEqual([true, false]);
  expect((await run('mistakes')).words).toContain('2. Ba6');
});

test('a member holds a preparation for each colour and opponent', async () => {
  const { lichess, run, press } = await startAnna();
  for (const [n, name] of ['Boris', 'Clara'].entries())
    lichess.add(
      name,
      manyJson(6, { players: { white: account('Another'), black: account(name) } }, 20 + 10 * n),
    );
  const asked = [
    ['Boris', 'white'],
    ['Boris', 'black'],
    ['Clara', 'white'],
  ];
  const kept = [];
  for (const [opponent, colour] of asked) kept.push(await run('prep', { opponent, colour }));
  for (const [i, [opponent, colour]] of asked.entries()) {
    const { words, files } = await press(kept[i], 'PGN');
    expect([words, files[0].name]).toEqual([`Your lines against ${opponent}.`, `prep-${colour}.pgn`]);
  }
});

test("a reviewed move has one pair of figures, and a student's page fills their row", async () => {
  const { run, press } = await startAnna();
  const roster = await run('class', {}, COACH);
  await press(roster, 'Anna', COACH);
  expect((await run('class', {}, COACH)).words).toMatch(/Loses .* a move.*Costliest: `4\. Ng5`/);
  const { interaction } = await run('review');
  const review = await until(() => interaction.edits.find(({ words }) => words.includes('Replay these')));
  const pages = [
    await press(review, 'Details'),
    await press(review, 'Why not 4. Ng5'),
    await press(await run('mistakes'), 'Details'),
  ];
  const figures = pages.map(({ words }) => words.match(/from \d+% to \d+%/g));
  expect(figures).toEqual([[expect.any(String)], figures[0], figures[0]]);
});

test('a book that is built while the engine is down says so', async () => {
  const engine = fakeEngine();
  engine.tell('hang');
  const { discord } = await startAnna({ STOCKFISH_PATH: engine.path });
  const { words } = await discord.replyTo(discord.send('book', { build: 25, colour: 'white' }), 90_000);
  expect([words.includes('Stockfish has stopped answering'), words.includes('keeps all')]).toEqual([
    true,
    false,
  ]);
});

test("a public reply knows nothing of the book, and the member's own advice follows it privately", async () => {
  const { discord, run } = await startAnna();
  await run('book', { add: `${TYPED} 4. d3` });
  const shown = await run('mistakes', { private: false });
  expect([shown.isPrivate, shown.words.includes('d3')]).toEqual([false, false]);
  expect(plain((await discord.asideOf(shown)).words)).toMatch(/advice for you.*Play \*\*4\. d3/s);
});

test('homework that was overruled and is set again is asked about, and then has the say', async () => {
  const { run, press } = await startAnna();
  const set = (line) => run('class', { line }, COACH);
  await set('1. d4');
  await press(await set('1. c4'), 'Set it all the same', COACH);
  await press(await set('1. d4'), 'Set it all the same', COACH);
  await press(await press(await run('week'), '2) Homework'), 'Drill it');
  expect((await run('drill', { move: 'd4' })).words).toContain('Right: 1. d4');
  expect((await run('week')).words.match(/Homework/g)).toHaveLength(2);
});

test('a drilled lesson never fails the usual sound move, and gives way to it after a week', async () => {
  const { bot, start, run, press } = await startAnna();
  let step = await press(await run('opening', { name: '1. b3' }), 'Show me');
  while (buttonsOf(step).some(({ label }) => label === 'Next')) step = await press(step, 'Next');
  await press(step, 'Drill it');
  expect((await run('drill', { move: 'e4' })).words).toContain(
    '1. e4 is sound too; the move to keep is 1. b3',
  );
  await bot.stop();
  await start(NOW_MS + 8 * DAY_MS, SHALLOW_ENGINE);
  expect((await press(await run('opening', { name: '1. b3' }), 'Show me')).words).toContain(
    'you usually play `1. e4`',
  );
});
