import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/time.js';
import { endOf, parseLine } from '../../src/chess/line.js';
import { numberedLine, numberedMove } from '../../src/chess/notation.js';
import { pliesAfter } from '../../src/coach/repertoire/book/book.js';
import { groupBy, range } from '../../src/stats/group.js';
import { seededRandom } from '../../src/stats/random.js';
import { bookIn } from '../support/books.js';
import { startClub } from '../support/club.js';
import { ADMIN, buttonsOf, member, optionsOf } from '../support/discord.js';
import { SHALLOW_ENGINE } from '../support/engine.js';
import { account, EPOCH_MS, manyJson } from '../support/games.js';
import { boldMoves, placed, plain, whiteMoves, wholeLines } from '../support/screenMoves.js';
import { until } from '../support/until.js';

const SEEDS = range(Number(process.env.TABIYA_SEEDS ?? 3));
const STEPS = 8;
const DRILLED = 5;
/** In public these leave out what she has chosen, and her own version follows. */
const PUBLIC = ['repertoire', 'suggest', 'review', 'timeprofile'];
const ANNA = member(1);
const COACH = { ...member(9), ...ADMIN };

const ITALIAN = 'e4 e5 Nf3 Nc6 Bc4 Bc5';
const LAST_GAME = `${ITALIAN} Ng5 Qxg5`;
/** Simulated: [moves, games]. She has a leak, an unsettled position and two repeated mistakes. */
const ANNAS_GAMES = [
  ['e4 c5 Nf3 d6 d4 cxd4', 3],
  ['e4 c5 Nc3 Nc6 g3 g6', 2],
  ['e4 c5 c3 d5 exd5 Qxd5', 2],
  ['e4 e6 Ba6 Nxa6', 3],
  [`${ITALIAN} c3 Nf6 d3 d6`, 3],
  [LAST_GAME, 12],
];
const RIVALS_GAMES = [
  [`${ITALIAN} d3 Nf6 c3 d6`, 8],
  ['e4 e5 Nf3 Nc6 Bb5 Qg5 Nxg5 h6', 4],
  ['e4 c5 Nf3 d6 d4 cxd4', 6],
];
/** They meet in a few positions, with good moves and bad. */
const LINES = [
  ...['c3', 'd3', 'O-O', 'Ng5', 'b4'].map((move) => `${ITALIAN} ${move}`),
  ...['e4 e5 Nf3 Nc6 Bb5', 'e4 e5 Nf3 Nc6 d4', 'e4 e5 Nc3', 'd4 d5 c4'],
  ...['e4 c5 Nf3', 'e4 c5 c3', 'e4 e6 d4', 'e4 e6 d3', 'e4 e6 Ba6'],
].map((sans) => numberedLine(parseLine(sans)));

function gamesOf(batches, players, from) {
  const lines = batches.flatMap(([moves, count]) => range(count).map(() => moves));
  // The fourth move takes her twenty seconds.
  const clocks = range(10).map((ply) => 18_000 - 100 * ply - (ply >= 6 && ply % 2 === 0 ? 2000 : 0));
  return lines.flatMap((moves, i) =>
    manyJson(
      1,
      { moves, players, winner: 'black', clocks: clocks.slice(0, moves.split(' ').length) },
      from + i,
    ),
  );
}

/** Anna, her coach, and their ways of asking. */
async function startLessons(seed) {
  const { discord, lichess, start } = await startClub();
  lichess.add('Anna', gamesOf(ANNAS_GAMES, { white: account('Anna'), black: account('Other') }, 0));
  lichess.add('Rival', gamesOf(RIVALS_GAMES, { white: account('Another'), black: account('Rival') }, 50));
  const bot = await start(EPOCH_MS + 5 * DAY_MS, SHALLOW_ENGINE);
  const random = seededRandom(seed);
  let requests = 0;
  const paced = async (request) => {
    if (++requests % 15 === 0) {
      bot.child.kill('SIGUSR2');
      await until(() => bot.stderr.split('a minute has passed').length > requests / 15);
    }
    const reply = await request();
    expect(reply.words).not.toMatch(/went wrong on the bot|too many commands/i);
    return reply;
  };
  const labelsOf = (reply) => (reply.components ? buttonsOf(reply).map(({ label }) => label) : []);
  const press = (reply, label, caller = ANNA) => {
    const button = buttonsOf(reply).find((each) => each.label === label);
    return paced(() => discord.press({ ...reply, components: [{ components: [button] }] }, label, caller));
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  return {
    pick,
    labelsOf,
    press,
    run: (name, values = {}, caller = ANNA) =>
      paced(() => discord.run(name, { ...(PUBLIC.includes(name) && { private: true }), ...values }, caller)),
    /** One of the buttons that match, if there is any. */
    pressAny(reply, pattern, caller = ANNA) {
      const labels = labelsOf(reply).filter((each) => pattern.test(each));
      const label = labels.length > 1 ? pick(labels) : labels[0];
      return label ? press(reply, label, caller) : reply;
    },
  };
}

/** Each changes what Anna is to play, and answers whatever is then asked at random. */
function changesIn({ run, pick, pressAny, labelsOf, press }) {
  const answer = (reply, caller) =>
    pressAny(reply, /^(Take|Keep both|Keep mine|Set it|Do not set|Change my|I play \d)/, caller);
  const aMistake = async () => pressAny(await pressAny(await run('mistakes'), /^Accuracy/), /^\d$/);
  const lessonEnd = async () => {
    let step = await pressAny(await run('opening', { name: pick(LINES) }), /^Show me$/);
    while (labelsOf(step).includes('Next')) step = await press(step, 'Next');
    return step;
  };
  return {
    add: async () => answer(await run('book', { add: pick(LINES), colour: 'white' })),
    addOffered: async () =>
      answer(await pressAny(await pick([aMistake, () => run('suggest')])(), /^(Add to|Change my)/)),
    drop: () => run('book', { [pick(['off', 'remove'])]: pick(LINES), colour: 'white' }),
    build: () => run('book', { build: 25, colour: 'white' }),
    undo: async () => pressAny(await run('book', { colour: 'white' }), /^Undo/),
    deliberate: async () => answer(await pressAny(await aMistake(), /on purpose/)),
    judgeAgain: async () => pressAny(await pressAny(await run('mistakes'), /^Accuracy/), /^Judge those/),
    goal: async () =>
      answer(await pressAny(await pick([aMistake, () => run('suggest')])(), /^Make it my goal/)),
    dropGoal: async () => pressAny(await run('goal'), /^Drop/),
    homework: async () =>
      answer(await run('class', { line: pick(LINES), ...pick([{}, { student: 'Anna' }]) }, COACH), COACH),
    async cancelHomework() {
      const list = await pressAny(await run('class', {}, COACH), /^Homework$/, COACH);
      return pressAny(await pressAny(list, /^\d$/, COACH), /^Cancel/, COACH);
    },
    lesson: async () => answer(await pressAny(await lessonEnd(), /^(Drill it|Add to my book)/)),
    prep: async () => pressAny(await run('prep', { opponent: 'Rival', colour: 'white' }), /^Drill/),
  };
}

/** Every move that a screen names for her. One that is offered beside her own may differ from it, but must pass. */
async function readScreens({ run, press, pressAny, labelsOf }) {
  const [named, offered, rounds] = [[], [], []];
  const name = (screen, lines) =>
    named.push(...lines.filter((line) => line.length % 2 === 1).map((line) => ({ screen, line })));
  const read = (screen, reply, start = []) => {
    name(screen, boldMoves(reply.words, start));
    return reply;
  };
  const behind = async (reply, pattern) => {
    const pages = [];
    for (const label of labelsOf(reply).filter((each) => pattern.test(each)))
      pages.push(await press(reply, label));
    return pages;
  };

  const findings = await behind(await pressAny(await run('mistakes'), /^Accuracy/), /^\d$/);
  for (const page of findings) read('mistakes', page);
  const leaks = read('leaks', await pressAny(await run('repertoire'), /^Weak lines/));
  const suggested = await run('suggest');
  for (const page of [suggested, ...(await behind(suggested, /^(?!Show me|Add to|Make it|Learn this)/))]) {
    const [beside] = boldMoves(/.*the move to add.*/.exec(page.words)?.[0] ?? '');
    if (beside) offered.push(beside);
    const usual = beside && placed(beside, /Your usual `(.*?)`/.exec(page.words)[1]);
    if (usual) name('suggest', [usual]);
    read('suggest', { words: page.words.replace(/the move to add.*|Your usual `.*?`/g, '') });
  }
  const book = read('book', await run('book', { colour: 'white' }));
  const week = await run('week');
  for (const label of labelsOf(week).filter((each) => /^\d\) (Learn|Homework)/.test(each))) {
    const page = read('week', await press(week, label));
    const [line] = wholeLines(page.words);
    if (label.includes('Homework')) name('homework', whiteMoves(line));
    name('week', [placed(line, label.replace(/^.*Learn /, ''))].filter(Boolean));
    rounds.push(() => pressAny(page, /^Drill (it|this|these)/));
  }
  const goal = await run('goal');
  if (!goal.words.includes('has the say')) name('goal', wholeLines(goal.words));
  const prep = read('prep', await run('prep', { opponent: 'Rival', colour: 'white' }));
  const comparison = await run('compare', { opponent: 'Rival' });
  name(
    'prep',
    wholeLines(/What to expect.*?(?=Where to aim|What to fear|$)/s.exec(prep.words)[0]).flatMap(whiteMoves),
  );
  name(
    'compare',
    wholeLines(comparison.embeds[1].description.replace(/^(?!.*% likely).*$/gm, '')).flatMap(whiteMoves),
  );
  const review = read('review', await run('review'), parseLine(LAST_GAME));
  for (const page of await behind(review, /^Why not/)) read('review', page, parseLine(LAST_GAME));
  read('timeprofile', await pressAny(await run('timeprofile'), /^Details/));
  for (const page of [...findings.slice(0, 1), leaks, prep]) read('lesson', await pressAny(page, /^Show me/));
  rounds.push(
    () => pressAny(prep, /^Drill/),
    () => pressAny(goal, /^Drill/),
    () => run('drill'),
  );
  const pgn = (await pressAny(book, /^Export/)).files.find((file) => file.name.endsWith('.pgn'));
  return { named, offered, rounds, book: pgn && bookIn(pgn.bytes.toString(), 'white') };
}

/** Plays what the screens recommend, and notes what the drill then names. Returns the recommended moves that failed. */
async function drill({ run, labelsOf, pressAny }, first, { named, offered }, counts) {
  const failed = [];
  let reply = first;
  for (let asked = 0; asked < DRILLED && labelsOf(reply).includes('Skip'); asked++) {
    const line = wholeLines(reply.words.replace(/^Right.*/m, '')).at(0) ?? [];
    const here = [...named.map((each) => each.line), ...offered].filter(
      (each) => each.at(-1).before.key() === endOf(line).key(),
    );
    const recommended = here[counts.drilled % here.length]?.at(-1);
    reply = await run('drill', {
      move: recommended?.san ?? optionsOf(reply).at(0)?.label ?? labelsOf(reply)[0],
    });
    const verdict = /^(Right|You remembered|.* too;|.* is good, but|Your book has|The move is).*/m.exec(
      plain(reply.words),
    )[0];
    const answer = placed(
      line,
      /^Right: \**(\d+\. [\w+#-]+)/.exec(verdict)?.[1] ?? /\d+\. \S+$/.exec(verdict)[0],
    );
    named.push({ screen: 'drill', line: answer });
    if (recommended) counts.drilled++;
    if (recommended && !/^Right| is sound too;/.test(verdict))
      failed.push(`${numberedLine([...line, recommended])}: ${verdict}`);
    if (!labelsOf(reply).includes('Skip')) reply = await pressAny(reply, /^Next/);
  }
  return failed;
}

/** A book may have two moves in a position, and then either is right. */
function disagreements({ named, book }) {
  return [...groupBy(named, ({ line }) => line.at(-1).before.key()).values()].flatMap((same) => {
    const line = same[0].line.slice(0, -1);
    const moves = new Set(same.map((each) => each.line.at(-1).move));
    const inBook = book ? pliesAfter(book, line).map(({ move }) => move) : [];
    if (moves.size === 1 || [...moves].every((move) => inBook.includes(move))) return [];
    const said = new Set(same.map((each) => `${each.screen}: ${numberedMove(each.line.at(-1))}`));
    return `after ${numberedLine(line)}: ${[...said].join(', ')}`;
  });
}

const seen = { screens: new Set(), drilled: 0 };

test.each(SEEDS)(
  'whatever is chosen, the screens name one move in a position, and the drill passes it (seed %i)',
  async (seed) => {
    const lessons = await startLessons(seed);
    await lessons.run('link', { username: 'Anna' });
    await lessons.pressAny(await lessons.run('class'), /^Join/);
    const changes = changesIn(lessons);
    const made = [];
    for (const _ of range(STEPS)) {
      made.push(lessons.pick([...Object.keys(changes), 'add', 'homework']));
      await changes[made.at(-1)]();
      const screens = await readScreens(lessons);
      const failed = [];
      for (const start of screens.rounds)
        failed.push(...(await drill(lessons, await start(), screens, seen)));
      expect({ failed, disagreements: disagreements(screens) }, `after ${made}`).toEqual({
        failed: [],
        disagreements: [],
      });
      for (const { screen } of screens.named) seen.screens.add(screen);
    }
  },
  600_000,
);

test('those runs read a move on every screen that names one', () => {
  const screens =
    'book compare drill goal homework leaks lesson mistakes prep review suggest timeprofile week';
  expect([[...seen.screens].sort().join(' '), seen.drilled > 100]).toEqual([screens, true]);
});
