import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/time.js';
import { lineOf, nextPly } from '../../src/chess/line.js';
import { expectPng, startClub } from '../support/club.js';
import { buttonsOf, member, optionsOf } from '../support/discord.js';
import { SHALLOW_ENGINE } from '../support/engine.js';
import { manyJson, ndjson, tempFile } from '../support/games.js';
import { tabiya } from '../support/program.js';
import { until } from '../support/until.js';

const ITALIAN = 'e4 e5 Nf3 Nc6 Bc4 Bc5';
const EVENING_MS = Date.parse('2026-03-04T18:00:30Z');
const TODAY = {
  id: '1',
  isPrivate: true,
  components: [{ components: [{ label: 'Today', custom_id: 'week|today' }] }],
};

const sanOf = ({ moves }, move) => nextPly(lineOf(moves), move).san;

function askedExercise(query) {
  const [record] = query(
    "SELECT exercises.record FROM todays JOIN exercises ON id = todays.record ->> '$.steps[0].id'",
  );
  return record && JSON.parse(record);
}

test('Today has fresh exercises, a hint before the answer, and one edit for a right move', async () => {
  const { discord, lichess, start, query } = await startClub();
  lichess.add('RookLift', manyJson(8, { moves: `${ITALIAN} c3 Nf6` }));
  await start(undefined, SHALLOW_ENGINE);
  await discord.run('link', { username: 'RookLift' });
  await discord.run('book');
  const waiting = await discord.press(TODAY, 'Today');
  expect([waiting.words, buttonsOf(waiting)[0].label]).toEqual([
    expect.stringContaining('being made'),
    'Play a short game',
  ]);
  await until(() => query('SELECT id FROM exercises').length > 0, 100_000);

  let screen = await discord.press(TODAY, 'Today');
  expectPng(screen.files[0]);
  let isMissed = false;
  while (optionsOf(screen).length > 0) {
    const exercise = askedExercise(query);
    const answer = sanOf(exercise, exercise.answer);
    expect(
      lineOf(exercise.moves)
        .slice(0, 3)
        .map(({ san }) => san),
    ).toEqual(['e4', 'e5', 'Nf3']);
    if (exercise.tempting && !isMissed) {
      isMissed = true;
      const hint = await discord.move(screen, sanOf(exercise, exercise.tempting));
      expect([hint.words.includes('Not `'), hint.words.includes(answer)]).toEqual([true, false]);
      const miss = await discord.move(hint, sanOf(exercise, exercise.tempting));
      expect(miss.words).toMatch(/^The move is /);
      screen = await discord.press(miss, 'Next');
      continue;
    }
    const [old, results] = [screen, query("SELECT json_array_length(record, '$.results') FROM todays")[0]];
    screen = await discord.move(screen, answer);
    expect([screen.isInPlace, screen.words.includes('✅')]).toEqual([true, true]);
    await discord.move(old, answer);
    expect(query("SELECT json_array_length(record, '$.results') FROM todays")).toEqual([results + 1]);
  }
  expect(screen.words).toMatch(/^Done for today: \d of \d right.*To remember/s);
  expect(query('SELECT count(*) FROM exercise_answers WHERE NOT is_right')).toEqual([1]);

  await discord.run('unlink');
  expect(
    ['todays', 'exercise_answers', 'exercise_orders'].flatMap((table) => query(`SELECT 1 FROM ${table}`)),
  ).toEqual([]);
  expect(query('SELECT DISTINCT user_id FROM exercises')).toEqual(['']);
});

test('a daily message asks a due card, skips moves that are always played, and praises one that a game used', async () => {
  const { discord, lichess, start } = await startClub();
  const played = (moves, createdAt, from) =>
    manyJson(from ? 1 : 8, { moves }, from).map((game, i) => ({ ...game, createdAt: createdAt + i }));
  lichess.add('RookLift', played(`${ITALIAN} d3 Nf6`, EVENING_MS - 9 * DAY_MS));
  const bot = await start(EVENING_MS - DAY_MS - 3_600_000);
  await discord.run('link', { username: 'RookLift' });
  await discord.run('book');
  await discord.run('book', { add: `${ITALIAN} c3` });
  const card = await discord.press(TODAY, 'Today');
  expect(card.words).toMatch(/3\. Bc4 Bc5`\nFrom your book.*\n1\/1$/s);
  expect((await discord.move(card, 'c3')).words).toMatch(
    /^Done for today: 1 of 1 right\n✅ \*\*4\\\. c3\*\*\. It /,
  );
  const settings = {
    ...TODAY,
    components: [{ components: [{ label: 'Reminders', custom_id: 'week|reminders' }] }],
  };
  await discord.press(await discord.press(settings, 'Reminders'), 'Send me a daily position');
  await bot.stop();

  lichess.games.push(...played(`${ITALIAN} c3 Nf6`, EVENING_MS - DAY_MS, 20));
  const next = await start(EVENING_MS - 7_200_000);
  await discord.run('book');
  await next.stop();
  await start(EVENING_MS + DAY_MS);
  const daily = await until(() => discord.directs.at(1));
  expect(daily.words).toMatch(/^White to move.*Bc4 Bc5/s);
  const end = await discord.move(daily, 'c3', { ...member(1), isDirect: true });
  expect(end.words).toMatch(
    /You drilled \*\*4\\\. c3\*\*, and then played it in a game.*A streak of 2 days/s,
  );
});

test('tabiya exercises prints positions with their answers, and says when it has no engine', async () => {
  const file = tempFile('games.ndjson', ndjson(manyJson(8, { moves: `${ITALIAN} c3 Nf6` })));
  const args = ['exercises', 'RookLift', '--file', file, '--count', '3'];
  const { exercises } = (await tabiya([...args, '--json'], { env: SHALLOW_ENGINE })).json();
  expect(exercises).toHaveLength(3);
  for (const { moves, answers, why, rating } of exercises) {
    expect([moves.slice(0, 3), why.includes(answers[0]), rating > 400]).toEqual([
      ['e4', 'e5', 'Nf3'],
      true,
      true,
    ]);
  }
  expect((await tabiya(args)).stdout).toContain('needs Stockfish');
});
