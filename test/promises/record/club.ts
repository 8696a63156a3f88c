import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ADMIN, member, OTHER_CHANNEL } from '../../support/discord.js';
import { ndjson } from '../../support/games.js';
import { until } from '../../support/until.js';
import { recordAnswers } from './answers.js';
import { BISHOP, GAMES, goalOn, KNIGHT, PAWNS, ROOK, VISITOR } from './cast.js';
import { gamesOf, writePacked } from './games.js';

const FOUNDED_MS = Date.parse('2026-02-01T01:00Z');
const POSTED_MS = Date.parse('2026-02-03T17:01Z');
const SETUP = {
  ...{ channel: OTHER_CHANNEL, weekday: 'Tuesday', hour: 18, timezone: 'Europe/Berlin' },
  ...{ speed: 'blitz', proof: false },
};

async function enrolMembers({ lichess, chesscom }, bot) {
  async function link(username, site, caller, isProven) {
    const linked = await bot.run('link', { username, site }, caller);
    const [code] = /tabiya-\w+/.exec(linked.words);
    if (!isProven) return linked;
    if (site === 'lichess') lichess.accounts.get(username.toLowerCase()).profile = { bio: code };
    else chesscom.accounts.get(username.toLowerCase()).profile.location = code;
    return bot.press(linked, 'Check', caller);
  }
  const join = (linked, caller) => bot.press(linked, 'Join', caller);

  await link('Castle', 'chesscom', BISHOP, true);
  await link('Rook', 'chesscom', ROOK, false);
  await join(await link('Knight', 'lichess', KNIGHT, true), KNIGHT);
  await join(await link('Bishop', 'lichess', BISHOP, true), BISHOP);
  await join(await link('Rook', 'lichess', ROOK, false), ROOK);
  for (const [i, name] of [...PAWNS, 'Banned'].entries())
    await join(await link(name, 'lichess', member(10 + i), true), member(10 + i));
  await bot.run('remove', { username: 'Banned' }, ADMIN);
  await bot.run('setup', SETUP, ADMIN);
}

/** Knight shares a goal and begins to drill it; Bishop keeps one private. */
async function setGoals(bot) {
  const shared = await bot.press(await bot.run('suggest', {}, KNIGHT), 'Make it my goal', KNIGHT);
  const unshared = await bot.press(await bot.run('suggest', {}, BISHOP), 'Make it my goal', BISHOP);
  await bot.press(shared, 'Share', KNIGHT);
  await bot.run('drill', {}, BISHOP);
  await bot.run('drill', {}, KNIGHT);
  return { shared: goalOn(shared), unshared: goalOn(unshared) };
}

/** Lives a few days of a club through the release's bot, and keeps its database. */
export async function recordClub(stage, files, cwd, enginePath) {
  const { discord, lichess, chesscom } = stage;
  for (const [site, standIn] of Object.entries({ lichess, chesscom }))
    for (const [i, [name, count]] of Object.entries(GAMES[site]).entries())
      standIn.add(name, gamesOf(name, count, (site === 'lichess' ? 1300 : 1000) + 60 * i));

  let bot = await stage.startBot(cwd, FOUNDED_MS, { STOCKFISH_PATH: enginePath });
  await enrolMembers(stage, bot);
  await bot.run('timeprofile', {}, KNIGHT);
  const goals = await setGoals(bot);
  await bot.stop();

  bot = await stage.startBot(cwd, POSTED_MS);
  const post = await until(() => discord.posts[0]);
  await bot.stop();

  bot = await stage.startBot(cwd, POSTED_MS + 5 * 60_000);
  const file = discord.attach('games.json', Buffer.from(ndjson(gamesOf('Guest', GAMES.file))));
  const upload = await bot.run('repertoire', { file, username: 'Guest' }, VISITOR);
  const answers = await recordAnswers(stage, bot, cwd, { post, upload, goals });
  const metrics = (await bot.get('/metrics')).match(/(?<=^# TYPE )tabiya_.*/gm);
  await bot.stop();

  writePacked(join(files, 'data', 'tabiya.sqlite.gz'), readFileSync(join(cwd, 'data', 'tabiya.sqlite')));
  const sites = { lichess: [...lichess.accounts], chesscom: [...chesscom.accounts] };
  writePacked(join(files, 'sites.json.gz'), JSON.stringify(sites));
  return {
    nowMs: POSTED_MS + 30 * 60_000,
    ranked: ['Knight', 'Bishop', 'Rook', ...PAWNS],
    removed: 'Banned',
    evaluated: 'Knight',
    weeklyChannel: OTHER_CHANNEL,
    goals,
    metrics,
    ...answers,
  };
}
