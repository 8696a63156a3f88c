import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/base/time.js';
import { startClub } from '../support/club.js';
import { ADMIN, member } from '../support/discord.js';
import { fakeEngine } from '../support/engine.js';
import { ndjson, SIMULATED_UNTIL_MS, simulatedJson } from '../support/games.js';
import { until } from '../support/until.js';

const MORNING_MS = SIMULATED_UNTIL_MS + DAY_MS + 9 * HOUR_MS;
const EVENING_MS = MORNING_MS + 9 * HOUR_MS;
const [ANNA, BORIS, CLARA] = [1, 2, 3].map(member);
const gamesOf = (name, count, rating = 1500) => simulatedJson({ name, rating }, count);
const shortGamesOf = (name) =>
  gamesOf(name, 8).map(({ clocks: _, ...game }) => ({ ...game, moves: 'e4 e5 Qh5 Nc6' }));

/** It takes minutes over 300 games. */
function slowEngine() {
  const engine = fakeEngine();
  engine.tell('slow');
  return { STOCKFISH_PATH: engine.path };
}

/** Members who want a message at 18:00: a plan from their `games`, or else a reminder of their homework. */
async function clubWanting(wishes) {
  const club = await startClub();
  const { discord, lichess } = club;
  const bot = await club.start(MORNING_MS);
  await discord.run('class', { line: '1. e4 e5 2. Nf3' }, { ...member(9), ...ADMIN });
  for (const [n, { caller, games, timezone = 'UTC' }] of wishes.entries()) {
    const username = `P${n}_player`;
    lichess.add(username, games);
    await discord.run('link', { username }, caller);
    await discord.press(await discord.run('class', {}, caller), 'Join', caller);
    const settings = await discord.run('week', { hour: 18, timezone }, caller);
    await discord.press(settings, games ? 'Send me the plan' : 'Send me drill', caller);
  }
  await bot.stop();
  expect(discord.directs.splice(0)).toHaveLength(wishes.length);
  return { ...club, readers: () => discord.directs.map(({ user }) => user) };
}

test('a reminder that needs no engine waits for no plan, of its own run or of the one before', async () => {
  const { start, readers } = await clubWanting(
    [
      { caller: ANNA, games: gamesOf('P0_player', 300) },
      { caller: BORIS },
      // Her 18:00 comes a quarter of an hour after the others', with the next run.
      { caller: CLARA, timezone: 'Asia/Kathmandu' },
    ].map((wish) => ({ timezone: 'Asia/Dhaka', ...wish })),
  );
  await start(MORNING_MS + 3.25 * HOUR_MS - 10_000, slowEngine());
  await until(() => readers().length === 2);
  expect(readers()).toEqual([BORIS.user, CLARA.user]);
});

test('a plan that takes too long makes way for the next, and is neither sent nor kept half made', async () => {
  const { start, readers, query } = await clubWanting([
    { caller: ANNA, games: gamesOf('P0_player', 300) },
    { caller: BORIS, games: shortGamesOf('P1_player') },
  ]);
  await start(EVENING_MS, { ...slowEngine(), TEST_MINUTE_MS: 2000 });
  await until(
    () => query(`SELECT 1 FROM summaries WHERE user_id = '${ANNA.user}' AND basis = ''`).length > 0,
  );
  await until(() => readers().length > 0);
  expect(readers()).toEqual([BORIS.user]);
  expect(query('SELECT user_id FROM week_plans')).not.toContain(ANNA.user);
});

test("three /prep of one member leave the engine to another's review and to background work", async () => {
  const { discord, lichess, start, query } = await startClub();
  const opponents = ['Alfa', 'Bravo', 'Charlie'];
  for (const [n, name] of opponents.entries()) lichess.add(name, gamesOf(name, 300, 1200 + 300 * n));
  lichess.add('Short', shortGamesOf('Short'));
  await start(MORNING_MS, slowEngine());
  const preps = opponents.map((opponent) => discord.send('prep', { opponent, colour: 'white' }, ANNA));
  await until(() => preps.every(({ edits }) => edits.length > 0));
  await discord.run('link', { username: 'Short' }, BORIS);
  await until(() => query("SELECT analysed_sync FROM accounts WHERE id = 'short'")[0], 60_000);
  expect((await discord.run('review', {}, BORIS)).words).toContain('Short');
  expect(query("SELECT user_id FROM assignments WHERE kind = 'prep'")).toEqual([]);
});

test("a member's download goes before another's second", async () => {
  const { discord, lichess, start } = await startClub();
  for (const name of ['Alfa', 'Bravo', 'Charlie', 'Delta']) lichess.add(name, gamesOf(name, 6));
  await start();
  lichess.faults.push({ dripMs: 500 });
  const asked = ['Alfa', 'Bravo', 'Charlie'].map((username) => discord.send('suggest', { username }, ANNA));
  asked.push(discord.send('suggest', { username: 'Delta' }, BORIS));
  await Promise.all(asked.map((each) => discord.replyTo(each)));
  const names = lichess.exports().map(({ path }) => path.split('/').at(-1));
  expect(names.slice(0, 2)).toContain('Delta');
});

test("a member's file is read before another's second", async () => {
  const { discord, start } = await startClub();
  await start();
  const bytes = Buffer.from(ndjson(gamesOf('Alfa', 6)));
  const release = discord.holdDownloads();
  const asked = [ANNA, ANNA, ANNA, BORIS].map((caller) =>
    discord.send('suggest', { file: discord.attach(caller.user, bytes), username: 'Alfa' }, caller),
  );
  await until(() => asked.every(({ edits }) => edits.length > 0));
  release();
  await Promise.all(asked.map((each) => discord.replyTo(each)));
  expect(discord.downloaded.slice(0, 2)).toContain(BORIS.user);
});

test.each([50_007, 50_278])(
  "the refusal %i switches one member's reminders off, and the run goes on",
  async (code) => {
    const { discord, start, query, readers } = await clubWanting([{ caller: ANNA }, { caller: BORIS }]);
    discord.directErrors.set(ANNA.user, code);
    await start(EVENING_MS);
    await until(() => readers().includes(BORIS.user));
    expect(query('SELECT user_id FROM reminders WHERE was_refused AND NOT wants_drills')).toEqual([
      ANNA.user,
    ]);
  },
);

test("the bot's own quarantine is logged, ends the run, and loses nobody's reminder", async () => {
  const { discord, start, query, readers } = await clubWanting([{ caller: ANNA }, { caller: BORIS }]);
  for (const { user } of [ANNA, BORIS]) discord.directErrors.set(user, 20_026);
  const bot = await start(EVENING_MS);
  await until(() => bot.stderr.includes('"code":20026'));
  await bot.stop();
  const waiting = query(
    'SELECT user_id FROM reminders WHERE wants_drills AND NOT was_refused AND NOT drills_sent_at',
  );
  expect([discord.refusedDirects, waiting.length]).toEqual([1, 2]);
  discord.directErrors.clear();
  await start(EVENING_MS + HOUR_MS);
  await until(() => readers().length === 2);
});

test('a message that is always refused does not end every run before the others', async () => {
  const { discord, start, readers } = await clubWanting([{ caller: ANNA }, { caller: BORIS }]);
  discord.directErrors.set(ANNA.user, 10_013);
  await start(EVENING_MS + HOUR_MS - 10_000);
  await until(() => readers().includes(BORIS.user));
});

test('switching reminders on sends a first message, and the reply says how it fared', async () => {
  const { discord, lichess, start } = await startClub();
  lichess.add('RookLift');
  const bot = await start();
  await discord.run('link', { username: 'RookLift' });
  const settings = await discord.run('week', { hour: 20 });
  const press = async (label) => (await discord.press(settings, label)).words;
  discord.directErrors.set(ANNA.user, 50_007);
  expect(await press('Send me the plan')).toMatch(/Allow direct messages.*\*off\*.*\*off\*/s);

  discord.directErrors.clear();
  expect(await press('Send me the plan')).toMatch(/A first message is in.*\*on\*.*\*off\*/s);
  expect(await press('Send me drill')).toMatch(/\*on\*.*\*on\*/s);
  expect(discord.directs.map(({ words }) => words)).toEqual([expect.stringContaining('20:00')]);
  await discord.press(discord.directs[0], 'Stop these', { isDirect: true });

  discord.directErrors.set(ANNA.user, 20_026);
  expect(await press('Send me drill')).toMatch(/not the cause.*\*off\*.*\*on\*/s);
  await until(() => bot.stderr.includes('"code":20026'));
});
