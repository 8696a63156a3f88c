import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/time.js';
import { range } from '../../src/stats/group.js';
import { expectPng, startClub } from '../support/club.js';
import { ADMIN, buttonsOf, CHANNEL, GUILD, member } from '../support/discord.js';
import { account, lichessJson, manyJson, SIMULATED_UNTIL_MS, simulatedJson } from '../support/games.js';
import { RARE_GAMBIT } from '../support/gaming.js';
import { until } from '../support/until.js';

const NOW_MS = SIMULATED_UNTIL_MS + 3_600_000;
const knight = simulatedJson({ name: 'Knight', rating: 1500 }, 80);
const bishop = simulatedJson({ name: 'Bishop', rating: 1900 }, 40);

const namesOn = ({ words }) => (words.match(/(?<=^`\d+\.` \*\*)\w+/gm) ?? []).sort();

async function startWithTwo() {
  const club = await startClub();
  club.lichess.add('Knight', knight);
  club.lichess.add('Bishop', bishop);
  return { ...club, bot: await club.start(NOW_MS) };
}

test('only a proven account that has joined is ranked, unless the admin relaxes that', async () => {
  const { discord, lichess, enrol } = await startWithTwo();
  const board = async () => namesOn(await discord.run('leaderboard', {}, member(9)));
  expect((await discord.press(await discord.run('leaderboard'), 'Join')).words).toContain(
    'use `/link` first',
  );

  const linked = await discord.run('link', { username: 'Knight' });
  const [code] = /tabiya-\w+/.exec(linked.words);
  const impostor = await discord.run('link', { username: 'Knight' }, member(3));
  expect(await discord.press(linked, 'Check')).toMatchObject({
    isInPlace: true,
    words: expect.stringContaining('not in your profile yet'),
  });
  lichess.accounts.get('knight').profile = { bio: `Club champion. ${code.toUpperCase()}` };
  expect((await discord.press(impostor, 'Check', member(3))).words).toContain('not in your profile yet');
  expect((await discord.press(impostor, 'Join', member(3))).words).toContain('once you have proved');
  const proven = await discord.press(linked, 'Check');
  expect([proven.words, await board()]).toEqual([expect.stringContaining('is proven'), []]);
  const joined = await discord.press(proven, 'Join');
  expect(joined.words).toMatch(/Knight.*← you/);

  await discord.press(await discord.run('link', { username: 'Bishop' }, member(2)), 'Join', member(2));
  expect(await board()).toEqual(['Knight']);
  await discord.run('setup', { proof: false }, ADMIN);
  expect(await board()).toEqual(['Bishop', 'Knight']);

  expect((await discord.run('remove', { username: 'Bishop' })).words).toContain('Manage Server');
  await discord.run('remove', { username: 'bishop' }, ADMIN);
  await discord.run('unlink', {}, member(2));
  expect((await enrol('Bishop', member(2))).words).toContain('cannot be ranked here');
  await discord.run('remove', { username: 'Bishop', undo: true }, ADMIN);
  await discord.run('setup', { proof: true }, ADMIN);
  await discord.press(joined, 'Leave');
  expect(await board()).toEqual(['Bishop']);
});

test('/unlink, removing the bot and a week of silence each delete what they should', async () => {
  const { discord, lichess, enrol, query, start, bot, storedBytes } = await startWithTwo();
  const between = lichessJson({
    createdAt: NOW_MS - 1,
    players: { white: account('Knight'), black: account('Bishop') },
  });
  lichess.games.push(between);
  lichess.add('Stranger', simulatedJson({ name: 'Stranger', rating: 1200 }, 10));
  await enrol('Knight', member(1));
  await enrol('Bishop', member(2));
  await discord.run('setup', {}, ADMIN);
  await discord.run('book', { add: '1. h3 a6 2. a3' });
  const goal = await discord.press(await discord.run('suggest'), 'Make it my goal');
  expect((await discord.press(goal, 'Drill it')).words).toContain('goal');
  await discord.run('suggest', { username: 'Stranger' });
  const games = () => query('SELECT count(*) FROM games')[0];
  expect(games()).toBe(131);

  await discord.run('unlink');
  expect(games()).toBe(51);
  expect(storedBytes()).not.toMatch(new RegExp(`${member(1).user}|Knig0|member"`));

  discord.gateway.dispatch('GUILD_DELETE', { id: GUILD, unavailable: true });
  await discord.run('help', {}, { isDirect: true });
  expect(query('SELECT id FROM guilds')).toEqual([GUILD]);
  discord.gateway.dispatch('GUILD_DELETE', { id: GUILD });
  await until(() => query('SELECT id FROM guilds UNION SELECT guild_id FROM board_members').length === 0);
  await bot.stop();

  const later = await start(NOW_MS + 8 * DAY_MS);
  await until(() => games() === 41);
  await discord.run('setup', {}, ADMIN);
  await later.stop();
  discord.guilds = [];
  await start(NOW_MS + 9 * DAY_MS);
  expect(query('SELECT id FROM guilds')).toEqual([]);
});

test('/help names five commands, and leads to the privacy page', async () => {
  const { discord, start } = await startClub();
  await start(undefined, { TABIYA_PRIVACY_URL: 'https://club.invalid/privacy' });
  const help = await discord.run('help');
  expect(help.embeds[0].description).toMatch(
    /^(`\/\w+`[^/\n]+\n){5}\n\[Privacy.*\(https:\/\/club\.invalid\/privacy\)$/,
  );
  expect((await discord.press(help, 'Privacy')).files[0].bytes.toString()).toContain('/unlink');
});

test('a goal is drilled by button and by typing, and the schedule outlives a restart', async () => {
  const { discord, start, bot, query } = await startWithTwo();
  expect((await discord.run('drill')).words).toContain('nothing to practise');
  await discord.run('link', { username: 'Knight' });
  const suggestion = await discord.run('suggest');
  const [, newMove] = /\*\*\d+(?:\\\. |…)([\w-]+)/.exec(suggestion.embeds[0].description);
  expect((await discord.press(suggestion, 'Make it my goal', member(2))).words).toContain('belongs to');
  await discord.press(suggestion, 'Make it my goal');
  const question = await discord.run('drill');
  expectPng(question.files[0]);
  await bot.stop();
  const restarted = await start(NOW_MS + 60_000);

  expect((await discord.press(question, newMove, member(2))).words).toContain('belongs to');
  const answer = await discord.press(question, newMove);
  expect(answer).toMatchObject({ isInPlace: true, words: expect.stringMatching(/Right.*again in 2 days/s) });
  expect((await discord.press(question, newMove)).words).toContain('That question is closed');
  expect(query('SELECT answers FROM drills WHERE streak > 0')).toEqual([1]);

  const next = await discord.run('drill');
  expect((await discord.run('drill', { move: 'Ka5' })).words).toContain('not a legal move');
  const marked = await discord.run('drill', { move: buttonsOf(next)[0].label });
  expect(marked.words).toMatch(/due again in (10 minutes|2 days)/);
  const dues = () => query('SELECT due_at FROM drills WHERE answers > 0');
  const before = dues();
  await restarted.stop();
  await start(NOW_MS + DAY_MS);
  expect((await discord.run('drill')).words).toMatch(/\d+ due/);
  expect([before.length, dues()]).toEqual([2, before]);
});

test("a club's month", async () => {
  const { discord, lichess, enrol, start, query } = await startClub();
  const names = ['Knight', 'Bishop', 'Learner', 'Leaver', 'Closed', 'Flagged'];
  const START_MS = Date.UTC(2026, 2, 12, 12);
  // Four games a day each, from five weeks before the month until its end.
  const careers = names.map((name, n) =>
    simulatedJson({ name, rating: name === 'Learner' ? 1200 : 1500 + 100 * n }, 256).map((game, i) => ({
      ...game,
      createdAt: START_MS + (i / 4 - 36) * DAY_MS,
    })),
  );
  const playUntil = (nowMs) =>
    lichess.games.push(
      ...careers.flat().filter((game) => game.createdAt < nowMs && !lichess.games.includes(game)),
    );
  for (const name of names) lichess.add(name);
  playUntil(START_MS);
  let bot = await start(START_MS);
  for (const [n, name] of names.entries()) await enrol(name, member(n + 1));
  expect((await discord.complete('setup', { timezone: 'berl' }))[0].value).toBe('Europe/Berlin');
  expect((await discord.run('setup', { timezone: 'Atlantis' }, ADMIN)).words).toContain('not a time zone');
  const setUp = await discord.run(
    'setup',
    { weekday: 'Sunday', hour: 2, timezone: 'Europe/Berlin', speed: 'blitz' },
    ADMIN,
  );
  expect(setUp.words).toContain(`<#${CHANNEL}> on Sundays at 02:00, Europe/Berlin time`);
  const goal = await discord.press(await discord.run('suggest'), 'Make it my goal');
  await discord.press(await discord.run('suggest', {}, member(2)), 'Make it my goal', member(2));
  await discord.press(goal, 'Share');

  async function postAt(time, earlyMs = 0) {
    const before = discord.posts.length;
    await bot.stop();
    playUntil(Date.parse(time) - earlyMs);
    bot = await start(Date.parse(time) - earlyMs);
    const post = await until(() => discord.posts[before]);
    expect(post.atMs).toBeGreaterThanOrEqual(Date.parse(time));
    return post;
  }

  const first = await postAt('2026-03-15T01:00Z', 6000);
  expect(namesOn(first)).toEqual(names.toSorted());
  expect(first.words).toMatch(/too close to tell apart.*Goals\n\*\*Knight\*\*, [^\n]*$/s);
  expectPng(first.files[0]);
  expect((await discord.press(first, 'My place', member(3))).words).toMatch(/Learner.*← you/);

  discord.departed.add(member(4).user);
  lichess.accounts.get('closed').disabled = true;
  lichess.accounts.get('flagged').tosViolation = true;
  const [, goalLine] = /`([^`]+)`/.exec(goal.embeds[0].description);
  const side = goal.words.includes('as White') ? 'white' : 'black';
  const extra = (name, colour, moves, count) =>
    range(count).map((i) =>
      lichessJson({
        id: `${name.slice(0, 3)}x${String(i).padStart(4, '0')}`,
        createdAt: Date.parse('2026-03-18') + i,
        players: {
          white: account('Visitor', 1200),
          black: account('Visitor', 1200),
          [colour]: account(name, 1200),
        },
        winner: colour,
        moves,
      }),
    );
  lichess.games.push(...extra('Learner', 'white', RARE_GAMBIT, 140));
  lichess.games.push(
    ...extra('Knight', side, `${goalLine.replace(/\d+\. /g, '')} ${side === 'white' ? 'a6' : 'a3'}`, 12),
  );
  // The bot was down at the hour.
  const second = await postAt('2026-03-23T17:03Z');
  expect(namesOn(second)).toEqual(['Bishop', 'Knight', 'Learner']);
  expect(second.words).toMatch(
    /^This week\n\*\*Most improved\*\*: \*\*Learner.*Learner\*\* [\d.]+ ±\d+ ▲.*Knight.*tried in 1\d of/s,
  );
  expect((await discord.run('repertoire', { period: 'week', private: true })).content).toMatch(
    /Your goal.*tried in 1\d of .*expected/,
  );
  await discord.press(goal, 'Drop it');

  // Berlin has no two o'clock that night.
  expect((await postAt('2026-03-29T01:00Z', 6000)).words).not.toContain('Goals');
  await postAt('2026-04-05T00:00Z');
  await discord.run('setup', { hour: 1 }, ADMIN);
  await bot.stop();
  await start(Date.parse('2026-04-05T03:00Z'));
  await discord.run('leaderboard');
  expect([discord.posts.length, discord.registrations, query('PRAGMA integrity_check')]).toEqual([
    4,
    1,
    ['ok'],
  ]);
}, 180_000);

test('neither a flag nor a removal is shed by linking again, and a proven account is not ranked for another', async () => {
  const { discord, lichess, enrol } = await startWithTwo();
  lichess.add('Second', simulatedJson({ name: 'Second', rating: 1500 }, 30));
  await discord.run('setup', { proof: false }, ADMIN);
  await discord.press(await enrol('Knight', member(1)), 'Leave');
  await discord.press(await discord.run('link', { username: 'Knight' }, member(3)), 'Join', member(3));
  await enrol('Bishop', member(2));
  lichess.accounts.get('bishop').tosViolation = true;
  await discord.run('link', { username: 'Second' }, member(2));
  await discord.run('link', { username: 'Bishop' }, member(2));
  expect(namesOn(await discord.run('leaderboard'))).toEqual([]);

  await enrol('Second', member(4));
  await discord.run('remove', { username: 'Second' }, ADMIN);
  lichess.add('Third', simulatedJson({ name: 'Third', rating: 1500 }, 30));
  await discord.run('link', { username: 'Third' }, member(4));
  await discord.run('suggest', {}, member(4));
  expect(namesOn(await discord.run('leaderboard'))).toEqual([]);
});

test('a day chosen just after the first /setup gets that very week', async () => {
  const { discord, start } = await startClub();
  const bot = await start(Date.parse('2026-02-04T12:00Z'));
  await discord.run('setup', {}, ADMIN);
  await discord.run('setup', { weekday: 'Friday' }, ADMIN);
  await bot.stop();
  await start(Date.parse('2026-02-06T09:00Z'));
  expect((await until(() => discord.posts[0])).words).toContain('Nobody here is ranked yet');
});

test('a second goal says which it replaces, can be taken back, and takes its cards with it when dropped', async () => {
  const { discord, query } = await startWithTwo();
  await discord.run('link', { username: 'Knight' });
  await discord.press(await discord.run('suggest', { colour: 'white' }), 'Make it my goal');
  const second = await discord.press(await discord.run('suggest', { colour: 'black' }), 'Make it my goal');
  expect(second.words).toMatch(/^This replaces your goal .* as White.*Your goal: .* as Black/s);
  const first = await discord.press(second, 'Go back');
  expect(first.embeds[0].title).toContain('as White');
  await discord.run('drill');
  expect(query('SELECT source FROM cards')).toContain('goal');
  await discord.press(first, 'Drop it');
  expect(query('SELECT source FROM cards')).not.toContain('goal');
});

test("with the npm package's engine, a move that the model lacks is judged, alike in leaks and drills", async () => {
  const { discord, lichess, start } = await startClub();
  const games = (moves, winner, from) => manyJson(20, { moves, winner }, from);
  lichess.add('RookLift', [
    ...games('e4 e5 Nf3 Nc6 Bc4 Bc5 Ng5 Qxg5', 'black', 0),
    ...games('e4 c5 Nf3 d6', 'white', 20),
  ]);
  await start(undefined, { STOCKFISH_PATH: 'npm' });
  await discord.run('link', { username: 'RookLift' });
  const leaks = await discord.press(await discord.run('repertoire'), 'Weak lines');
  const [, better] = /`4\. Ng5` in 20 of 20 games\. That is a mistake.* Play \*\*4\\\. ([\w-]+)/.exec(
    leaks.words,
  );
  const marked = await discord.press(
    await discord.press(await discord.press(leaks, 'Make it my goal'), 'Drill it'),
    'Ng5',
  );
  expect(marked.words).toMatch(new RegExp(`^The move is 4. ${better}.*4. Ng5. loses a knight`, 's'));
});
