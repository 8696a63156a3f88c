import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/time.js';
import { range } from '../../src/stats/group.js';
import { startClub } from '../support/club.js';
import { lessonSteps } from '../support/clubNight.js';
import { ADMIN, buttonsOf, GUILD_WITHOUT_BOT, member } from '../support/discord.js';
import { fakeEngine, SHALLOW_ENGINE } from '../support/engine.js';
import { account, EPOCH_MS, manyJson, ndjson, SIMULATED_UNTIL_MS, simulatedJson } from '../support/games.js';
import { shown, turned } from '../support/room.js';
import { until } from '../support/until.js';

const NOW_MS = SIMULATED_UNTIL_MS + 3_600_000;
const knight = simulatedJson({ name: 'Knight', rating: 1500 }, 80);
const bishop = simulatedJson({ name: 'Bishop', rating: 1900 }, 30);

async function setUp(env = {}) {
  const club = await startClub();
  club.lichess.add('Knight', knight);
  club.lichess.add('Bishop', bishop);
  return { ...club, bot: await club.start(NOW_MS, env) };
}

/** As a backup does, and from another process, since this one's locks end whenever it closes the file. */
async function holdSnapshot(path) {
  const script = `new (require('better-sqlite3'))(process.argv[1]).exec('BEGIN; SELECT 1 FROM links');
    console.log('holding');
    process.stdin.resume();`;
  const child = spawn(process.execPath, ['-e', `const db = ${script}`, path]);
  await once(child.stdout, 'data');
  return child.stdin;
}

/** What each command needs beside its defaults. A new command that needs more fails here until it is listed. */
const REQUIRED = { opening: { name: '1. e4' }, compare: { opponent: 'Bishop' } };

test("no public reply changes with a member's private records", async () => {
  const { discord, cwd, bot, start } = await setUp();
  const canBePublic = discord.commands.filter(({ options = [] }) =>
    options.some(({ name }) => name === 'private'),
  );
  async function publicReplies() {
    const replies = [];
    for (const { name } of canBePublic) {
      const reply = await discord.run(name, { ...REQUIRED[name], private: false }, ADMIN);
      expect([reply.isPrivate, reply.embeds.length > 0], name).toEqual([false, true]);
      replies.push([reply.words, buttonsOf(reply), reply.files.map(({ bytes }) => bytes.toString('base64'))]);
    }
    return replies;
  }
  const linked = await discord.run('link', { username: 'Knight' });
  await discord.run('setup', {}, ADMIN);
  const before = await publicReplies();
  expect(before.length).toBeGreaterThanOrEqual(7);

  await discord.press(linked, 'Join');
  const goal = await discord.press(await discord.run('suggest'), 'Make it my goal');
  const question = await discord.press(goal, 'Drill it');
  await discord.press(question, buttonsOf(question)[0].label);
  new Sqlite(join(cwd, 'tabiya.sqlite'))
    .exec("UPDATE guilds SET trouble = 'noPermission', trouble_at = 0")
    .close();
  // So many commands would otherwise pass one person's limit.
  await bot.stop();
  await start(NOW_MS);
  expect(await publicReplies()).toEqual(before);
  expect((await discord.asideOf(await discord.run('repertoire'))).words).toContain('Your goal');
});

test("no round, game or shared board changes with its host's games, book or homework", async () => {
  const { discord, query } = await setUp();
  const seen = ({ words, components, files }) => [
    words,
    components.flatMap((row) => row.components.map(({ label, options }) => label ?? options)),
    files.map(({ bytes }) => bytes.toString('base64')),
  ];
  const homework = await discord.run('class', { line: '1. e4 e5 2. Nf3', colour: 'white' }, ADMIN);
  async function inChannel(host) {
    const browser = await discord.run('opening', { name: '1. e4 e6 2. d4 d5 3. e5', private: true }, host);
    const own = [browser];
    for (const label of ['Plans', 'Show me', 'Learn this'])
      own.push(await discord.press(browser, label, host));
    const first = discord.posts.length;
    for (const screen of own) await discord.press(screen, 'Show in the channel', host);
    await discord.press(discord.posts[first], 'Play it together', host);
    const game = await shown(discord, /The room plays/);
    await turned(discord, game, 'End', host, /game is over/);
    await discord.press(homework, 'Quiz the room', host);
    const question = await shown(discord, /1 of 2/);
    await discord.choose(question, 'e4', host);
    const answer = await turned(discord, question, 'End', host, /round is over/);
    const boards = discord.posts.slice(first, first + own.length);
    // The opponent's first move is drawn afresh, and a player's points go by their rating.
    const rest = [game.content, seen(question), seen({ ...answer, words: answer.words.replace(/\d+$/, '') })];
    return { own: own.map(({ words }) => words), public: [...boards.map(seen), ...rest] };
  }
  const before = await inChannel({ ...member(2), ...ADMIN });

  await discord.run('link', { username: 'Knight' });
  await until(() => query('SELECT count(*) FROM games')[0] === knight.length);
  for (const add of ['1. e4 e6 2. d4 d5 3. e5 c5 4. Qg4', '1. d4'])
    await discord.run('book', { add, colour: 'white' });
  await discord.run('book', { add: '1. e4 e6 2. d4 d5 3. e5 c5 4. Qg4', colour: 'white', clash: 'both' });
  const after = await inChannel(ADMIN);
  expect(after.own).not.toEqual(before.own);
  expect(after.public).toEqual(before.public);
  expect(discord.writes.filter(({ words }) => /Knight\b(?! )|<@/.test(words))).toEqual([]);
});

test("a lesson, a notice of homework and the week's position show the channel nothing of a student", async () => {
  const { discord, lichess, start, query, enrol } = await startClub();
  const names = ['Anna', 'Boris', 'Clara'];
  const [anna, boris, clara] = names.map((_, n) => member(n + 1));
  const coach = { ...member(9), ...ADMIN };
  /** Each hangs a knight, and Clara's games alone begin with 1. d4. */
  const slips = {
    Anna: ['e4 e5 Nf3 Nc6 Bc4 Bc5 Ng5 Qxg5', 'e4 e6 Nf3 d5 Ng5 Qxg5', 'e4 e5 Nf3 d6 Nxe5 dxe5'],
    Boris: ['e4 c5 Nf3 e6 Ng5 Qxg5', 'e4 e5 Nf3 Nc6 Nd4 exd4', 'e4 c5 Nf3 d6 Ne5 dxe5'],
    Clara: ['d4 e6 Nf3 d5 Ng5 Qxg5', 'd4 d6 Nf3 g6 Ne5 dxe5', 'd4 d5 Nc3 e6 Ne4 dxe4'],
  };
  const bot = await start(EPOCH_MS + DAY_MS, SHALLOW_ENGINE);
  for (const [n, name] of names.entries()) {
    const gamesAs = (colour, moves, i) =>
      manyJson(
        2,
        { moves, players: { white: account('Rival'), black: account('Rival'), [colour]: account(name) } },
        10 * n + 2 * i,
      );
    lichess.add(name, [
      ...slips[name].flatMap((moves, i) => gamesAs('white', moves, i)),
      ...gamesAs('black', 'e4 e5 Nf3 Nf6 Qe2 Nc6 Qa6 bxa6', 3),
    ]);
    await enrol(name, member(n + 1));
    await discord.press(await discord.run('class', {}, member(n + 1)), 'Join', member(n + 1));
  }
  query(`UPDATE students SET shares_more = 0 WHERE user_id = '${clara.user}' RETURNING id`);
  await discord.run('setup', {}, coach);
  await until(() => query("SELECT 1 FROM summaries WHERE record LIKE '%hanging%'").length === 3, 90_000);

  const overview = await discord.press(await discord.run('class', {}, coach), 'What should I teach', coach);
  const { examples, quiz, pairs, homework } = await lessonSteps(discord, overview, coach);
  const [ofClara, ofOthers] = [true, false].map((is) =>
    examples.filter(({ words }) => words.includes('Clara') === is),
  );
  expect(ofClara.map((each) => buttonsOf(each).some(({ label }) => label.startsWith('Show in')))).toEqual([
    false,
  ]);
  for (const example of ofOthers) await discord.press(example, 'Show in the channel', coach);
  await discord.press(quiz, 'Start the quiz', coach);
  const count = Number(/Quiz: (\d)/.exec(quiz.words)[1]);
  for (const n of range(count)) {
    const question = await shown(discord, new RegExp(`${n + 1} of ${count}.*What would`, 's'));
    const answer = await turned(discord, question, 'Show the answer', coach, /The answer/);
    if (n + 1 < count) discord.sendPress(answer, 'Next', coach);
  }
  await discord.press(pairs, 'Post it', coach);
  const board = await shown(discord, /in pairs/);
  const partners = await Promise.all(
    [anna, boris, clara].map((caller) => discord.press(board, 'My partner', caller)),
  );
  expect(partners.map(({ isPrivate, words }) => [isPrivate, /user=(\w+)/.exec(words)?.[1]])).toEqual([
    [true, 'Boris'],
    [true, 'Anna'],
    [true, undefined],
  ]);
  expect((await discord.press(quiz, 'Start the quiz', { user: coach.user })).words).toContain(
    "this server's coaches",
  );

  const set = await discord.press(homework, 'Set the homework', coach);
  // Clara's example is not among them.
  expect(set.words).toContain(`${ofOthers.length + count} positions`);
  await discord.press(set, 'Remind', coach);
  await discord.run('class', { line: '1. c4 e5', student: 'Clara', note: 'Confidential' }, coach);
  await until(() => discord.posts.filter(({ words }) => words.includes('homework')).length === 3);
  const isTelling = ({ words, components, attachments }) =>
    /Anna|Boris|Clara|Rival|Confidential|English|1\. d4|lichess.org\/\w{8}\b(?!\/)|<@/.test(
      JSON.stringify([words, components, attachments]),
    );
  expect(discord.writes.filter(isTelling).map(({ words }) => words)).toEqual([]);

  await bot.stop();
  await start(EPOCH_MS + 5 * DAY_MS, SHALLOW_ENGINE);
  const post = await shown(discord, /Position of the week/);
  for (const caller of [anna, boris, clara]) await discord.press(post, 'bxa6', caller);
  const position = await discord.run('leaderboard', { position: true }, coach);
  expect([position.isPrivate, position.words]).toEqual([
    false,
    expect.stringContaining('2 of 2 on the leaderboard'),
  ]);
  expect([isTelling(position), position.words.includes('bxa6')]).toEqual([false, false]);
}, 180_000);

test('every command without the option is private', async () => {
  const { discord } = await setUp();
  const others = discord.commands.filter(
    ({ options = [] }) => !options.some(({ name }) => name === 'private'),
  );
  expect(others.length).toBeGreaterThanOrEqual(7);
  for (const [n, { name }] of others.entries()) {
    const sent = discord.send(name, {}, member(n));
    expect((await until(() => sent.callback)).data.flags, name).toBe(64);
  }
});

test('/unlink cancels a file that waits for the engine, and nothing of it comes back', async () => {
  const engine = fakeEngine();
  const { discord, query, storedBytes } = await setUp({ STOCKFISH_PATH: engine.path });
  engine.tell('slow');
  const file = discord.attach('games.ndjson', Buffer.from(ndjson(knight)));
  const { interaction } = await discord.run('timeprofile', { file });
  expect(query('SELECT user_id FROM uploads')).toEqual([member(1).user]);
  await discord.run('unlink');
  await until(() => interaction.edits.at(-1).words === 'This was cancelled.');
  expect(storedBytes()).not.toMatch(new RegExp(`${member(1).user}|Knight`));
});

test('/unlink is answered while three commands wait, and a first /link among them never lands', async () => {
  const { discord, lichess, query } = await setUp();
  lichess.gamesPerSecond = 10;
  const other = discord.run('repertoire', { username: 'Bishop' }, member(2));
  await until(() => lichess.exports().length > 0);
  const waiting = ['link', 'suggest', 'repertoire'].map((name) => discord.send(name, { username: 'Knight' }));
  await until(() => waiting.every(({ callback }) => callback));
  expect((await discord.run('unlink')).words).toContain('nothing to forget');
  for (const each of waiting) expect((await discord.replyTo(each)).words).toBe('This was cancelled.');
  await other;
  expect([query('SELECT user_id FROM links'), lichess.requests.length]).toEqual([[], 1]);
});

test('/unlink stops a download and an analysis, and no game or eval is stored after it', async () => {
  const engine = fakeEngine();
  const { discord, lichess, query } = await setUp({ STOCKFISH_PATH: engine.path });
  const counts = () => query('SELECT count(*) FROM games UNION ALL SELECT count(*) FROM evals');
  engine.tell('slow');
  await discord.run('link', { username: 'Bishop' });
  await discord.run('timeprofile');
  await until(() => counts()[1] > 0);
  await discord.run('unlink');
  // Evals are of positions, and say nothing of who had them.
  const [games, evals] = counts();
  expect(games).toBe(0);

  lichess.gamesPerSecond = 10;
  await discord.run('link', { username: 'Knight' });
  await until(() => counts()[0] > 0);
  await discord.run('unlink');
  await discord.run('suggest', { username: 'Nobody' }, member(2));
  expect(counts()).toEqual([0, evals]);
  expect(query("SELECT id FROM accounts WHERE id != 'nobody'")).toEqual([]);
});

test('/unlink does not wait for a backup, and its traces go when that ends', async () => {
  const { discord, enrol, cwd, storedBytes } = await setUp();
  await enrol('Knight', member(1));
  const backup = await holdSnapshot(join(cwd, 'tabiya.sqlite'));
  const unlink = discord.send('unlink');
  await until(() => unlink.callback);
  // A stalled bot would miss Discord's three seconds, which fails the test.
  await Promise.all([discord.run('help', {}, member(2)), discord.replyTo(unlink)]);
  expect(storedBytes()).toContain(member(1).user);
  backup.end();
  await until(() => !new RegExp(`${member(1).user}|Knight`).test(storedBytes()));
});

test("the buttons of an old goal's card leave the present goal alone", async () => {
  const { discord, query } = await setUp();
  await discord.run('link', { username: 'Knight' });
  const old = await discord.press(await discord.run('suggest', { colour: 'white' }), 'Make it my goal');
  const present = await discord.press(await discord.run('suggest', { colour: 'black' }), 'Make it my goal');
  const unmarked = (card) => ({
    ...card,
    components: [
      {
        components: buttonsOf(card).map((each) => ({
          ...each,
          custom_id: each.custom_id.replace(/\|\w+$/, ''),
        })),
      },
    ],
  });
  for (const card of [old, unmarked(old)])
    for (const label of ['Share', 'Drop it'])
      expect((await discord.press(card, label)).words).toMatch(/earlier goal.*as Black/s);
  expect(query('SELECT is_shared FROM goals')).toEqual([0]);
  await discord.press(unmarked(present), 'Share');
  expect(query('SELECT is_shared FROM goals')).toEqual([1]);
});

test('/remove acts on the site that it is given, and asks for it where a name is two members', async () => {
  const { discord, chesscom, enrol, query } = await setUp();
  chesscom.add('Knight', knight.slice(0, 30));
  await enrol('Knight', member(1));
  await discord.press(
    await discord.run('link', { username: 'Knight', site: 'chesscom' }, member(2)),
    'Join',
    member(2),
  );
  const remove = async (options) => (await discord.run('remove', options, ADMIN)).words;
  const asked = await discord.run('remove', { username: 'knight' }, ADMIN);
  expect(asked.words).toContain('give the `site`');
  expect((await discord.press(asked, 'On Chess.com')).words).toContain('Manage Server');
  await discord.press(asked, 'On Chess.com', ADMIN);
  expect(query('SELECT site FROM board_removals')).toEqual(['chesscom']);
  await remove({ username: 'Knight', site: 'chesscom', undo: true });
  await remove({ username: 'https://www.chess.com/member/Knight' });
  expect(query('SELECT site FROM board_removals')).toEqual(['chesscom']);
  await remove({ username: 'Knight', site: 'lichess' });
  await remove({ username: 'Knight', site: 'chesscom', undo: true });
  expect(query('SELECT site FROM board_removals')).toEqual(['lichess']);
});

test('a server that has only the commands is told that a board needs the bot', async () => {
  const { discord, query } = await setUp();
  const caller = { guild: GUILD_WITHOUT_BOT };
  const linked = await discord.run('link', { username: 'Knight' }, caller);
  expect(linked.words).toContain('biography or location');
  expect((await discord.press(linked, 'Join', caller)).words).toContain('commands but not the bot');
  expect((await discord.run('setup', {}, { ...caller, ...ADMIN })).words).toContain(
    'commands but not the bot',
  );
  expect(query('SELECT guild_id FROM board_members')).toEqual([]);
  expect((await discord.run('repertoire', {}, caller)).words).toContain('80 games used');
});
