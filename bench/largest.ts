// What one member can make the others wait for: each command on the largest inputs within the limits, and
// three `/prep` at the reminders' hour.
import { gzipSync } from 'node:zlib';
import { DAY_MS, HOUR_MS } from '../src/base/time.js';
import { PREP_GAMES } from '../src/coach/prep/prep.js';
import { findEngine } from '../src/engine/find.js';
import { lichessGame } from '../src/games/lichessJson.js';
import { MAX_EXTRACT_CHARACTERS, MAX_GAME_PLIES } from '../src/games/limits.js';
import { ADMIN, member } from '../test/support/discord.js';
import { SHALLOW_ENGINE } from '../test/support/engine.js';
import { ndjson, SIMULATED_UNTIL_MS, simulatedJson } from '../test/support/games.js';
import { until } from '../test/support/until.js';
import { isWanted, longestBlock, openClub, PATIENCE_MS } from './club.js';
import { lengthened, wandering } from './longGames.js';
import { peakMegabytes, report } from './report.js';

const BLOCK_MS = 200;
const PEAK_MB = 500;
/** The most that Discord lets a member type into an option. */
const TYPED = 6000;
/** A Monday morning, after the last simulated game. */
const START_MS = SIMULATED_UNTIL_MS + DAY_MS + 9 * HOUR_MS;

async function measure(club, name, work) {
  await longestBlock(club);
  const reply = await work();
  const { cpuMs, wallMs } = await longestBlock(club);
  report(name, `${Math.round(cpuMs)} (${Math.round(wallMs)}) ms`, `${BLOCK_MS} ms`, cpuMs <= BLOCK_MS);
  // Shows that a case was refused, and not worked through.
  if (reply?.words && !reply.embeds?.length && !name.endsWith('/unlink'))
    console.log(`    ${reply.words.slice(0, 100)}`);
  return reply;
}

function reportPeak({ bot }) {
  const peak = peakMegabytes(bot.child.pid);
  report("  the bot's peak memory", `${Math.round(peak)} MB`, `under ${PEAK_MB} MB`, peak < PEAK_MB);
}

/** All within the last month, so that the leaderboard and the class read every one. */
function busyPlayer(name, plies, count = PREP_GAMES) {
  return simulatedJson({ name: 'Busy', rating: 1500 }, count).map((game, i) => ({
    ...JSON.parse(
      JSON.stringify(plies ? lengthened(game, plies) : game)
        .replaceAll('"Busy"', `"${name}"`)
        .replaceAll('"busy"', `"${name.toLowerCase()}"`),
    ),
    id: `${name.slice(0, 4)}${String(i).padStart(4, '0')}`,
    createdAt: SIMULATED_UNTIL_MS - (count - i) * 15 * 60_000,
  }));
}

async function onSite(club, label, name, plies) {
  const { discord, lichess, run } = club;
  lichess.games = [];
  lichess.add(name, busyPlayer(name, plies));
  const me = member(plies ?? 1);
  const time = (what, work) => measure(club, `${label}: ${what}`, work);
  const command = (what, values = {}, caller = me) => time(`/${what}`, () => run(what, values, caller));
  await command('prep', { opponent: name, colour: 'white' });
  await time('/link, and the analysis that follows', async () => {
    const linked = await run('link', { username: name }, me);
    lichess.accounts.get(name.toLowerCase()).profile = { bio: /tabiya-\w+/.exec(linked.words)[0] };
    await discord.press(await discord.press(linked, 'Check my profile', me), 'Join the leaderboard', me);
    await discord.press(await run('class', {}, me), 'Join', me);
    await until(
      () => club.count(`accounts WHERE id = '${name.toLowerCase()}' AND analysed_sync`),
      PATIENCE_MS,
    );
    await until(() => club.count(`summaries WHERE user_id = '${me.user}'`), PATIENCE_MS);
  });
  for (const each of ['mistakes', 'repertoire', 'suggest', 'timeprofile', 'review', 'week', 'leaderboard'])
    await command(each);
  await time('/mistakes, of one speed', () => run('mistakes', { speed: 'blitz' }, me));
  await command('compare', { opponent: 'Rival' });
  await time('/prep, by such a player', () => run('prep', { opponent: 'Rival', colour: 'black' }, me));
  await command('opening', { name: 'Sicilian' });
  await run('class', { line: '1. e4 e5 2. Nf3' }, { ...member(2), ...ADMIN });
  await command('class', {}, { ...member(2), ...ADMIN });
  await command('unlink');
}

async function inFile(club, label, games) {
  const { discord, run } = club;
  const file = discord.attach('games.ndjson.gz', gzipSync(ndjson(games)));
  for (const [n, name] of ['mistakes', 'repertoire', 'suggest', 'timeprofile', 'review'].entries())
    await measure(club, `${label}: /${name}`, () => run(name, { file, username: 'Filed' }, member(10 + n)));
  await measure(club, `${label}: /prep`, () =>
    run('prep', { file, opponent: 'Filed', colour: 'white' }, member(20)),
  );
  const opponent = games[0].players.black.user.name;
  await measure(club, `${label}: /compare`, () =>
    run('compare', { file, username: 'Filed', opponent }, member(21)),
  );
}

/** As many games of that length as a report may use of a file, all between two players. */
function fullFile(plies, most) {
  const games = busyPlayer('Filed', plies, most).map((game) => {
    const other = game.players.white.user.name === 'Filed' ? 'black' : 'white';
    const players = {
      ...game.players,
      [other]: { ...game.players[other], user: { name: 'Foe', id: 'foe' } },
    };
    return { ...game, players };
  });
  let characters = 0;
  return games.filter((game) => {
    characters += JSON.stringify(lichessGame(game)).length;
    return characters < 0.98 * MAX_EXTRACT_CHARACTERS;
  });
}

async function typedText(club) {
  const { discord, run } = club;
  const texts = ['a ', 's', 'e4 ', '1.', '(', 'é', 'the ', 'lichess.org/'].map((text) => text.repeat(TYPED));
  const each = (what, length, ask) =>
    measure(club, `Longest text: ${what}`, async () => {
      for (const [n, text] of texts.entries()) await ask(text.slice(0, length), member(30 + n));
    });
  await each('/opening', 400, (name, caller) => run('opening', { name }, caller));
  await each("/opening's autocomplete", TYPED, (name, caller) =>
    discord.complete('opening', { name }, caller),
  );
  await each("/week's autocomplete", TYPED, (timezone, caller) =>
    discord.complete('week', { timezone }, caller),
  );
  await each('/week', TYPED, (timezone, caller) => run('week', { timezone }, caller));
  await each('/review', 200, (game, caller) => run('review', { game, username: 'Rival' }, caller));
  await each('/repertoire', TYPED, (username, caller) => run('repertoire', { username }, caller));
  const file = discord.attach('games.ndjson', Buffer.from(ndjson(busyPlayer('Filed', undefined, 20))));
  await each('/prep with a file', TYPED, (opponent, caller) =>
    run('prep', { opponent, file, colour: 'white' }, caller),
  );
}

/** With the real engine. One member's plan has new games to search, and another has drills due. */
async function atRemindersHour() {
  const club = await openClub();
  const { discord, lichess, run } = club;
  const [planner, driller, preparer] = [1, 2, 3].map(member);
  const opponents = ['Alfa', 'Bravo', 'Charlie'];
  for (const [n, name] of opponents.entries())
    lichess.add(name, simulatedJson({ name, rating: 1200 + 300 * n }, 300));
  lichess.add('Planner', simulatedJson({ name: 'Planner', rating: 1500 }, 10));
  lichess.add('Driller');
  await club.start(START_MS, {});
  for (const [caller, username, label] of [
    [planner, 'Planner', 'Send me the plan'],
    [driller, 'Driller', 'Send me drill'],
  ]) {
    await run('link', { username }, caller);
    await discord.press(await run('week', { hour: 18 }, caller), label, caller);
  }
  await discord.press(await run('class', {}, driller), 'Join', driller);
  await run('class', { line: '1. e4 e5 2. Nf3' }, { ...member(4), ...ADMIN });
  await run('week', {}, driller);

  const hourMs = START_MS + 9 * HOUR_MS;
  await club.start(hourMs - 8000, { STOCKFISH_PATH: findEngine(process.env.STOCKFISH_PATH).path });
  discord.directs.length = 0;
  for (const opponent of opponents) discord.send('prep', { opponent, colour: 'white' }, preparer);
  for (const [{ user }, what, barSeconds] of [
    [driller, 'a reminder of drills', 5],
    [planner, 'a plan that needs the engine', 180],
  ]) {
    const message = await until(() => discord.directs.find((each) => each.user === user), 200_000).catch(
      () => {},
    );
    const seconds = (message?.atMs - hourMs) / 1000;
    const figure = message ? `${seconds.toFixed(1)} s` : 'never';
    report(`Three /prep at the reminders' hour: ${what}`, figure, `${barSeconds} s`, seconds <= barSeconds);
  }
  await club.stop();
}

const CASES = {
  'Ordinary games': (club, label) => onSite(club, label, 'Most'),
  'Games of 300 moves': (club, label) => onSite(club, label, 'Long', 600),
  'Games of 1,500 moves': (club, label) => onSite(club, label, 'Endless', MAX_GAME_PLIES),
  'Full file, short games': (club, label) => inFile(club, label, fullFile(300, 1000)),
  'Full file, longest games': (club, label) => inFile(club, label, fullFile(MAX_GAME_PLIES, 200)),
  'One game of 1,500 moves': (club, label) => {
    const [game] = busyPlayer('Filed', undefined, 1);
    const file = club.discord.attach('game.ndjson', Buffer.from(ndjson([wandering(game, MAX_GAME_PLIES)])));
    return measure(club, `${label}: /review`, () =>
      club.run('review', { file, username: 'Filed' }, member(3)),
    );
  },
  'Longest text': typedText,
};

console.log("The longest block of the event loop, in the main thread's CPU time (and by the clock)\n");
const club = await openClub();
for (const [label, runCase] of Object.entries(CASES).filter(([name]) => isWanted(name))) {
  // The blocks do not depend on how deep the engine looks.
  await club.start(START_MS, SHALLOW_ENGINE);
  club.lichess.add('Rival', simulatedJson({ name: 'Rival', rating: 1500 }, 30));
  await club.run('repertoire', { username: 'Rival' }, member(5));
  await runCase(club, label);
  reportPeak(club);
}
await club.stop();
if (isWanted('reminders')) await atRemindersHour();
process.exit();
