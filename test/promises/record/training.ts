import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN, buttonsOf, CHANNEL, COACH_ROLE } from '../../support/discord.js';
import { ndjson } from '../../support/games.js';
import { until } from '../../support/until.js';
import { rowsIn } from '../stage.js';
import { ENGINE_RUNS } from './cli.js';
import { writePacked } from './games.js';
import { visitsFor } from './scenes.js';
import {
  BLACK_BOOK,
  COACH,
  DEFENCE,
  DEFENDER,
  HOMEWORK_FILE,
  NOVICE,
  PUPIL,
  READER,
  SCHOLAR,
  STUDY,
  schoolGames,
  VETERAN,
} from './school.js';

const DRILLED_MS = ['2026-01-29T12:00Z', '2026-02-06T12:00Z'].map(Date.parse);
/** A Tuesday, an hour before the weekly post. */
const TAUGHT_MS = Date.parse('2026-02-24T17:01Z');
const POSTED_MS = TAUGHT_MS + 3_600_000;
/** The package's Stockfish, since reasons and lessons need real lines. */
const ENGINE = { STOCKFISH_PATH: 'npm' };
const COOLDOWN_MS = 3000;

/** One member's commands and presses, each with its final reply. */
function actingAs(bot, caller) {
  async function settled(ask) {
    const reply = await ask();
    if (/a lot at once/.test(reply.words)) return sleep(COOLDOWN_MS).then(() => settled(ask));
    return reply;
  }
  return {
    run: (name, values = {}) => settled(() => bot.run(name, values, caller)),
    press: (message, label) => settled(() => bot.press(message, label, caller)),
  };
}

function follow({ lichess }, member, { id, before }) {
  lichess.studies.set(id, before);
  return member.run('book', { study: `https://lichess.org/study/${id}` });
}

async function playThrough(member, question, moves) {
  let reply = question;
  for (const move of moves) reply = await member.press(reply, move);
  return reply;
}

/** Leaves the question about the line's last move open. */
async function defendEarly(defender) {
  const page = await defender.run('book', { colour: 'black' });
  const first = await defender.press(await defender.run('drill'), 'Practise');
  return { page, open: await playThrough(defender, first, ['c6', 'd5']) };
}

async function keepBooks(stage, reader) {
  const { discord } = stage;
  await follow(stage, reader, STUDY);
  await reader.run('book', { add: '1. e4 e5 2. Nf3 d6 3. d4 exd4 4. Nxd4' });
  await reader.run('book', { add: '1. e4 c6 2. Nc3' });
  await reader.run('book', { colour: 'white', remove: '1. e4 c5 2. Nf3 Nc6' });
  await reader.run('book', { colour: 'white', off: '1. e4 e5 2. Nf3 Nc6 3. Bc4' });
  await reader.run('book', { file: discord.attach('black.pgn', Buffer.from(BLACK_BOOK)) });
  await reader.run('book', { add: '1. c4 c6', clash: 'replace' });
  const [white, black] = [
    await reader.run('book', { colour: 'white' }),
    await reader.run('book', { colour: 'black' }),
  ];
  const exported = async (page) => (await reader.press(page, 'Export')).files[0].bytes.toString();
  return {
    ...{ white, black, both: await reader.run('book') },
    clash: await reader.run('book', { add: '1. d4 Nf6' }),
    pgn: { white: await exported(white), black: await exported(black) },
  };
}

async function enrol({ lichess }, student, name) {
  const linked = await student.run('link', { username: name });
  lichess.accounts.get(name.toLowerCase()).profile = { bio: /tabiya-\w+/.exec(linked.words)[0] };
  await student.press(await student.press(linked, 'Check'), 'Join');
  const invitation = await student.run('class');
  return { invitation, enrolled: await student.press(invitation, 'Join') };
}

async function pageWith(student, first, move) {
  let page = first;
  while (!page.embeds[0].title.includes(move)) page = await student.press(page, 'Next');
  return page;
}

async function findMistakes(pupil) {
  const first = await pupil.run('mistakes');
  const [deliberate, faulted] = [await pageWith(pupil, first, 'Ng5'), await pageWith(pupil, first, 'Nxd5')];
  const noted = await pupil.press(deliberate, 'I play this');
  const goal = await pupil.press(faulted, 'Make it my goal');
  return { faulted, noted, goal, overview: await pupil.press(faulted, 'Accuracy') };
}

async function prepare(scholar) {
  const mistake = await scholar.run('mistakes');
  let lessonEnd = await scholar.press(mistake, 'Show me');
  const lesson = lessonEnd;
  while (buttonsOf(lessonEnd).some(({ label }) => label.startsWith('Next')))
    lessonEnd = await scholar.press(lessonEnd, 'Next');
  const prep = await scholar.run('prep', { opponent: 'Rival', colour: 'white' });
  // A book's Export button outlasts the book.
  const pages = {};
  for (const [colour, add] of Object.entries({ white: '1. e4', black: '1. e4 e5' })) {
    await scholar.run('book', { add });
    pages[colour] = await scholar.run('book', { colour });
    await scholar.run('book', { colour, remove: 'all' });
  }
  return { mistake, lesson, lessonEnd, prep, pages, noBook: await scholar.run('book', { colour: 'white' }) };
}

/** The pupil learns all of the line, and one move of the file. */
async function teach({ discord }, cwd, coach, pupil) {
  const plan = await pupil.run('week');
  const task = await pupil.press(plan, '1)');
  const line = await coach.run('class', { line: '1. c4 e5 2. g3', due: '2026-03-06' });
  const file = await coach.run('class', {
    file: discord.attach('french.pgn', Buffer.from(HOMEWORK_FILE)),
    student: 'Pupil',
    due: '2026-03-13',
  });
  const week = await pupil.run('week');
  const [ownLine, ownFile] = [await pupil.press(week, '1)'), await pupil.press(week, '2)')];
  await pupil.press(ownLine, 'Drill it');
  for (const move of ['c4', 'g3']) await pupil.run('drill', { move });
  await pupil.press(ownFile, 'Drill it');
  await pupil.run('drill', { move: 'e6' });
  await until(() => rowsIn(cwd, 'SELECT 1 FROM summaries').length === 2);
  const roster = await coach.run('class');
  const student = await coach.press(roster, 'Scholar');
  return {
    ...{ plan, task, line, file, week, ownLine, ownFile, roster, student },
    homeworkList: await coach.press(roster, 'Homework'),
    finding: await coach.press(student, '1'),
    teaching: await coach.press(roster, 'What should'),
  };
}

async function askForReminders(pupil) {
  const off = await pupil.run('week', { hour: 7, timezone: 'America/New_York' });
  return pupil.press(await pupil.press(off, 'Send me the plan'), 'Send me drill');
}

/** Misses the first of three moves, and leaves the second question open. */
async function beginRound(novice) {
  for (const add of ['1. e4 c5', '1. d4 Nf6', '1. c4 e5']) await novice.run('book', { add });
  const first = await novice.run('drill');
  const marked = await novice.run('drill', { move: 'h5' });
  return { first, marked, open: await novice.press(marked, 'Next') };
}

/** Lives a few weeks of a class through the release's bot, in a database of its own with a real engine's evals. */
export async function recordTraining(stage, folder) {
  const cwd = join(stage.scratch, 'training');
  mkdirSync(cwd);
  for (const startMs of DRILLED_MS) {
    const bot = await stage.startBot(cwd, startMs);
    const [veteran, defender] = [actingAs(bot, VETERAN), actingAs(bot, DEFENDER)];
    if (startMs === DRILLED_MS[0]) {
      await veteran.run('book', { add: '1. d4' });
      await follow(stage, defender, DEFENCE);
    }
    await playThrough(defender, await defender.run('drill'), ['c6', 'd5', 'Bf5']);
    await veteran.press(await veteran.run('drill'), 'd4');
    await bot.stop();
  }

  const games = schoolGames(TAUGHT_MS);
  for (const name of ['Pupil', 'Scholar', 'Rival']) stage.lichess.add(name);
  stage.lichess.games = games;
  let bot = await stage.startBot(cwd, TAUGHT_MS, ENGINE);
  const [reader, pupil, scholar, veteran, novice, coach] = [
    READER,
    PUPIL,
    SCHOLAR,
    VETERAN,
    NOVICE,
    COACH,
  ].map((caller) => actingAs(bot, caller));
  const setup = { channel: CHANNEL, weekday: 'Tuesday', hour: 18, timezone: 'UTC', coach: COACH_ROLE };
  await bot.run('setup', setup, ADMIN);
  await enrol(stage, pupil, 'Pupil');
  const resting = await veteran.run('drill');
  const messages = {
    ...(await enrol(stage, scholar, 'Scholar')),
    books: await keepBooks(stage, reader),
    ...(await findMistakes(pupil)),
    ...(await prepare(scholar)),
    ...(await teach(stage, cwd, coach, pupil)),
    reminders: await askForReminders(pupil),
    round: await beginRound(novice),
    defence: await defendEarly(actingAs(bot, DEFENDER)),
    resting,
    early: await veteran.press(resting, 'Practise'),
  };
  await bot.stop();

  bot = await stage.startBot(cwd, POSTED_MS, ENGINE);
  messages.post = await until(() => stage.discord.posts[0]);
  await actingAs(bot, SCHOLAR).press(messages.post, 'Qa5');
  await bot.stop();

  // The commands then find their evals stored, so that the tests need no engine.
  for (const place of [cwd, folder]) {
    writePacked(join(place, 'games.ndjson.gz'), ndjson(games));
    writeFileSync(join(place, 'black.pgn'), BLACK_BOOK);
  }
  for (const { line } of ENGINE_RUNS)
    await stage.run(line.split(' '), { cwd, startMs: POSTED_MS, env: ENGINE });

  writePacked(join(folder, 'data', 'tabiya.sqlite.gz'), readFileSync(join(cwd, 'data', 'tabiya.sqlite')));
  const sites = { lichess: [...stage.lichess.accounts], chesscom: [] };
  writePacked(join(folder, 'sites.json.gz'), JSON.stringify(sites));
  return {
    nowMs: POSTED_MS,
    books: messages.books.pgn,
    studies: [STUDY, DEFENCE].map(({ id, before, after }) => ({ id, before, after })),
    visits: visitsFor(messages, POSTED_MS),
  };
}
