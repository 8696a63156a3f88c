import { expect, onTestFinished, test } from 'vitest';
import { range } from '../../src/stats/group.js';
import { expectPng, startClub } from '../support/club.js';
import {
  ADMIN,
  buttonsOf,
  CHANNEL,
  GUILD_WITHOUT_BOT,
  member,
  OTHER_CHANNEL,
  optionsOf,
  TEXT_ONLY_CHANNEL,
} from '../support/discord.js';
import { SHALLOW_ENGINE } from '../support/engine.js';
import { account, manyJson } from '../support/games.js';
import { shown, turned, writeTranscript } from '../support/room.js';
import { until } from '../support/until.js';

const MINUTE_MS = 60_000;
const HOST = member(1);
const COACH = { ...member(99), ...ADMIN };
const ITALIAN = '1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5';
const labelsOf = (message) => buttonsOf(message).map(({ label }) => label);

async function openClub(name) {
  const club = await startClub();
  onTestFinished(() => writeTranscript(club.discord, name));
  return club;
}

/** Its two positions are Black's first two moves. */
async function homeworkRound(discord) {
  const homework = await discord.run('class', { line: '1. e4 e5 2. Qh5 Nc6' }, COACH);
  await discord.press(homework, 'Quiz the room', COACH);
  return shown(discord, /1 of 2/);
}

test('forty answers at once are each counted once, in a few edits that give none away', async () => {
  const { discord, start, query } = await openClub('forty');
  await start(undefined, SHALLOW_ENGINE);
  const first = await homeworkRound(discord);
  expectPng(first.files[0]);
  const moves = range(40).map((n) => (n < 28 ? 'e5' : 'f5'));
  const replies = await Promise.all(moves.map((move, n) => discord.choose(first, move, member(n + 1))));
  expect(replies.map(({ isPrivate, words }) => isPrivate && /is \*\*1…(\w+)/.exec(words)[1])).toEqual(moves);
  expect(new Set(replies.map(({ words }) => /Player \d+/.exec(words)[0])).size).toBe(40);
  // Second taps, and two changes of mind.
  await Promise.all([1, 2, 3, 39, 40].map((n) => discord.choose(first, 'e5', member(n))));
  expect((await discord.press(first, 'Type a move', member(3), 'Ke5')).words).toContain('not a legal move');
  await shown(discord, /40 answers so far/);
  const edits = discord.writes.slice(1);
  expect(edits.filter(({ files, words }) => files.length > 0 || /e5|f5/.test(words))).toEqual([]);

  expect((await discord.press(first, 'Show the answer', member(2))).words).toContain('for the host');
  const answer = await turned(discord, first, 'Show the answer', COACH, /The answer: 1…e5/);
  expect(answer.words).toMatch(/30 of 40 found.*`1…e5` █+ 30 ✓\n`1…f5` █+ 10\n/s);
  expect((await discord.choose(first, 'e5', member(41))).words).toContain('not counted');
  expect(query('SELECT count(*) FROM room_votes')).toEqual([40]);

  // Two taps on Next move on once.
  discord.sendPress(answer, 'Next', COACH);
  await turned(discord, answer, 'Next', COACH, /2 of 2.*Anybody may answer/);
  await until(() => discord.posts[0].components.length === 0);
  expect([discord.posts.length, query('SELECT turn FROM rooms')]).toEqual([2, [2]]);
});

test('a round outlasts its tokens and a kill -9, a beginner wins it, and only those who agree are named', async () => {
  const { discord, lichess, start, query, storedBytes } = await openClub('restart');
  const [beginner, expert, blunderer] = [member(2), member(3), member(4)];
  const players = { white: { ...account('Expert'), rating: 2200 }, black: account('Other') };
  lichess.add('Expert', manyJson(30, { moves: 'e4 e5 Nf3 Nc6 Bb5', players }));
  const bot = await start(undefined, SHALLOW_ENGINE);
  await discord.run('link', { username: 'Expert' }, expert);
  await until(() => query('SELECT count(*) FROM games')[0] === 30);
  const first = await homeworkRound(discord);
  const seat = await discord.press(await discord.choose(first, 'e5', beginner), 'I am a beginner', beginner);
  expect([seat.isInPlace, seat.words]).toEqual([true, expect.stringContaining('count as a beginner')]);
  expect(labelsOf(await discord.choose(first, 'e5', expert))).toEqual(['Show my name']);

  bot.child.kill('SIGKILL');
  await bot.exited;
  discord.ageInteractions(16 * MINUTE_MS);
  await start(Date.now() + 16 * MINUTE_MS, SHALLOW_ENGINE);
  const answer = await shown(discord, /2 of 2 found/);
  expect(query('SELECT rating FROM room_players ORDER BY number')).toEqual([800, 2200]);
  const second = await turned(discord, answer, 'Next', COACH, /Black to move.*2\. Qh5/s);
  await discord.press(second, 'Type a move', beginner, 'Nc6');
  await discord.choose(second, 'Nc6', expert);
  await discord.choose(second, 'Ke7', blunderer);
  const end = await turned(discord, second, 'Show the answer', COACH, /round is over/);
  expect(end.words).toMatch(/`2…Ke7` .*Qxe5#.*Player 1 wins/s);
  expect(discord.writes.filter(({ words }) => /<@|Expert/.test(words))).toEqual([]);

  const own = await discord.press(end, 'How did I do?', blunderer);
  expect([own.isPrivate, own.words]).toEqual([true, expect.stringMatching(/0 of 2.*place 3 of 3.*Qxe5#/s)]);
  await discord.press(await discord.press(end, 'How did I do?', beginner), 'Show my name', beginner);
  await shown(discord, new RegExp(`<@${beginner.user}> wins.*Player 2`, 's'));
  for (const caller of [beginner, COACH]) await discord.run('unlink', {}, caller);
  expect(storedBytes()).not.toMatch(new RegExp(`${beginner.user}|${COACH.user}`));
  expect(discord.posts).toHaveLength(2);
});

test('a channel has one round, which anybody may end once its host is away, and which ends when abandoned', async () => {
  const { discord, start, query } = await openClub('abandoned');
  let bot = await start();
  const restartAfter = async (minutes) => {
    await bot.stop();
    bot = await start(Date.now() + minutes * MINUTE_MS);
  };
  const together = (caller, more) => discord.run('drill', { together: true, ...more }, caller);
  const both = await Promise.all([
    together(HOST, { opening: 'Italian' }),
    together(HOST, { opening: 'Italian' }),
  ]);
  expect(both.map(({ words }) => words.slice(0, 16)).sort()).toEqual([
    'The round is in ',
    'This channel has',
  ]);
  expect(discord.posts.map(({ words }) => words)).toEqual([expect.stringMatching(/1 of 5.*3\. Bc4/s)]);
  const taken = await discord.run('play', { together: true }, member(2));
  expect((await discord.press(taken, 'End it', member(2))).words).toContain('for the host');

  await restartAfter(4);
  await turned(discord, taken, 'End it', member(2), /Nobody answered.*round is over/s);
  await together(member(2));
  await shown(discord, /Common openings: 1 of 5/);
  await together({ channel: OTHER_CHANNEL });
  await restartAfter(25);
  await until(() => discord.posts.filter(({ words }) => words.includes('round is over')).length === 3);
  await restartAfter(26 * 60);
  await until(() => query('SELECT id FROM rooms').length === 0);
  expect((await discord.press(discord.posts[0], 'How did I do?')).words).toContain('That is over');
});

test('a missing permission is named, and a deleted message frees the channel', async () => {
  const { discord, start, query } = await openClub('refused');
  await start();
  const together = async (name, caller) => (await discord.run(name, { together: true }, caller)).words;
  for (const name of ['drill', 'play'])
    expect(await together(name, { channel: TEXT_ONLY_CHANNEL })).toMatch(
      /^The bot needs Attach Files in this/,
    );
  const inTextOnly = { ...COACH, channel: TEXT_ONLY_CHANNEL };
  const browser = await discord.run('opening', { private: true }, inTextOnly);
  expect((await discord.press(browser, 'Show in the channel', inTextOnly)).words).toContain(
    'needs Attach Files',
  );
  expect(await together('drill', { guild: GUILD_WITHOUT_BOT })).toContain('commands but not the bot');
  expect(await together('drill', { isDirect: true })).toContain('in a server');
  discord.channelErrors.set(CHANNEL, 50013);
  expect(await together('drill')).toContain('Send Messages');
  expect([discord.posts, query('SELECT id FROM rooms')]).toEqual([[], []]);

  discord.channelErrors.clear();
  await together('drill');
  const [deleted] = discord.posts.splice(0);
  await discord.choose(deleted, optionsOf(deleted)[0].label);
  await until(() => query('SELECT id FROM rooms').length === 0);
});

test("a round without an opening is on those of the server's leaderboard", async () => {
  const { discord, lichess, enrol, start, query } = await openClub('server');
  const gamesOf = (name, moves) =>
    manyJson(30, { moves, players: { white: account(name), black: account('Other') } }).map((game) => ({
      ...game,
      id: `${name[0]}${game.id.slice(1)}`,
    }));
  lichess.add('Joined', gamesOf('Joined', 'e4 e6 d4 d5 e5 c5'));
  lichess.add('Private', gamesOf('Private', 'd4 d5 c4 e6 Nc3 Nf6'));
  await start();
  await enrol('Joined', member(2));
  await discord.run('link', { username: 'Private' });
  await until(() => query('SELECT count(*) FROM games')[0] === 60);
  await discord.run('drill', { together: true });
  expect(discord.posts[0].words).toMatch(/Our openings: 1 of 5.*1\. e4 e6 2\. d4 d5/s);
  const lines = query("SELECT value FROM rooms, json_each(record, '$.lines')").map(JSON.parse);
  expect(new Set(lines.map((moves) => `${moves.slice(0, 4)}`)).size).toBe(1);
});

test('the room plays its most voted move, and votes again after a mistake', async () => {
  const { discord, start } = await openClub('game');
  await start(undefined, SHALLOW_ENGINE);
  await discord.run('play', { together: true, opening: ITALIAN, colour: 'white', rating: 1200 });
  const first = await shown(discord, /The room plays White.*about 1200/s);
  expect((await discord.press(first, 'Play it now')).words).toContain('Nobody has voted');
  const votes = ['c3', 'Ng5', 'Ng5'].map((move, n) => discord.sendChoice(first, move, member(n + 1)));
  await shown(discord, /Votes: `4\. Ng5` \(2\), `4\. c3` \(1\)/);
  expect(votes.map(({ callback, edits }) => [callback.type, edits])).toEqual(votes.map(() => [6, []]));
  const stopped = await turned(discord, first, 'Play it now', HOST, /loses a knight/);
  const again = await turned(discord, stopped, 'Vote again', HOST, /Try again/);
  await discord.sendTyped(again, 'Type a move', member(2), 'Ng5');
  const voted = await shown(discord, /Votes: `4\. Ng5` \(1\)\./);
  const next = await turned(discord, voted, 'Play it now', HOST, /4\. Ng5 .*Black played/s);
  const end = await turned(discord, next, 'End', HOST, /The game is over.*The moment:/s);
  expect([end.components, discord.posts.length, end.words.includes('drills')]).toEqual([[], 1, false]);
});

test('a coach turns a board for everybody, also after a restart, and a student gets their own', async () => {
  const { discord, start } = await openClub('board');
  const bot = await start(undefined, SHALLOW_ENGINE);
  const browserOf = (caller) => discord.run('opening', { name: '1. e4 e6 2. d4 d5', private: true }, caller);
  expect(labelsOf(await browserOf(HOST))).not.toContain('Show in the channel');
  const browser = await browserOf(COACH);
  const show = async (screen, words) => {
    await discord.press(screen, 'Show in the channel', COACH);
    return shown(discord, words);
  };
  const board = await show(browser, /French/);
  const own = await discord.press(board, 'e5', HOST);
  expect([own.flags, own.words]).toEqual([64, expect.stringContaining('Advance')]);
  expect(discord.writes).toHaveLength(1);
  await discord.sendTyped(board, 'Type a move', COACH, 'e5');
  const plan = await turned(
    discord,
    await shown(discord, /Advance Variation \(/),
    'Plans',
    COACH,
    /Your plan/,
  );
  expect((await discord.press(plan, 'My own copy')).words).toBe(plan.words);

  const course = await show(await discord.press(browser, 'Learn this opening', COACH), /Step 1 of/);
  await turned(discord, course, 'Next', COACH, /Step 2 of/);
  expect((await discord.press(course, 'My own copy')).isPrivate).toBe(true);

  let step = await show(await discord.press(browser, 'Show me', COACH), /Step 1 of/);
  await bot.stop();
  discord.ageInteractions(16 * MINUTE_MS);
  await start(undefined, SHALLOW_ENGINE);
  for (let at = 2; labelsOf(step).includes('Next'); at++)
    step = await turned(discord, step, 'Next', COACH, new RegExp(`Step ${at} of|Your plan`));
  expect([discord.posts.length, labelsOf(step)]).toEqual([
    3,
    ['Back', 'My own copy', 'Quiz the room', 'Play it together'],
  ]);
  await discord.press(step, 'Quiz the room');
  await shown(discord, /French.*: 1 of 5/);
});
