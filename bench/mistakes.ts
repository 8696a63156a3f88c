import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DAY_MS } from '../src/base/time.js';
import { dataPath } from '../test/real/data.js';
import { isDraft, startDiscord, TOKEN } from '../test/support/discord.js';
import { ndjson, simulatedJson } from '../test/support/games.js';
import { startLichess } from '../test/support/lichess.js';
import { spawnProgram } from '../test/support/program.js';
import { until } from '../test/support/until.js';
import { onOneCore } from './measure.js';
import { report } from './report.js';

const LATER_GAMES = 10;

function realPlayer(name) {
  const rows = readFileSync(dataPath('players', `${name}.ndjson`), 'utf8')
    .trim()
    .split('\n');
  return { name, games: rows.map((row) => JSON.parse(row)) };
}

const players = existsSync(dataPath('players'))
  ? ['Blitz_1250', 'Bullet_1900'].map(realPlayer)
  : [{ name: 'Simulated_1250', games: simulatedJson({ name: 'Simulated_1250', rating: 1250 }, 310) }];

/** The bot and its engine share one core. Lichess sends the games at once, so its rate is no part of the time. */
async function secondsOfMistakes({ discord, lichess, cwd }, username, startMs, earlier = undefined) {
  const env = {
    DISCORD_TOKEN: TOKEN,
    DISCORD_API_URL: discord.apiUrl,
    LICHESS_URL: lichess.url,
    STOCKFISH_PATH: process.env.STOCKFISH_PATH,
  };
  discord.clockShiftMs = startMs - Date.now();
  const bot = spawnProgram(['start'], { cwd, env, startMs, wrapper: onOneCore([]) });
  try {
    await until(() => bot.stderr.includes('"ready"'));
    // Only a restart can move the bot's clock on, so the earlier games, as a file, warm it as a day's work would.
    if (earlier) {
      const file = discord.attach('games.ndjson', Buffer.from(ndjson(earlier)));
      await discord.replyTo(discord.send('mistakes', { username, file }), 900_000);
    }
    const { edits, sentAt } = discord.send('mistakes', { username });
    const reports = () => edits.filter(({ embeds }) => embeds.length > 0);
    const last = await until(() => reports().find((each) => !isDraft(each)), 900_000);
    const [first, confirmed] = [reports()[0], last].map(({ editedAt }) => (editedAt - sentAt) / 1000);
    return { first, confirmed, footer: last.words.split('\n').at(-1) };
  } finally {
    bot.child.kill('SIGTERM');
    await bot.exited;
  }
}

function reportSeconds(what, seconds, bar) {
  report(what, `${seconds.toFixed(1)} s`, `${bar} s`, seconds <= bar);
}

for (const { name, games } of players) {
  const [discord, lichess] = await Promise.all([startDiscord(), startLichess()]);
  const club = { discord, lichess, cwd: mkdtempSync(join(tmpdir(), 'tabiya-bench-')) };
  const newestFirst = games.toSorted((a, b) => b.createdAt - a.createdAt);
  const later = newestFirst.splice(0, LATER_GAMES);

  lichess.add(name, newestFirst);
  const fresh = await secondsOfMistakes(club, name, later.at(-1).createdAt - 1);
  console.log(`\n${fresh.footer}`);
  reportSeconds('With no evals stored: the first reply', fresh.first, 2);
  reportSeconds('  all confirmed', fresh.confirmed, 120);

  lichess.games.push(...later);
  const again = await secondsOfMistakes(club, name, later[0].createdAt + DAY_MS, newestFirst);
  reportSeconds('A day and ten games later: all confirmed', again.confirmed, 5);

  await Promise.all([discord.close(), lichess.close()]);
  rmSync(club.cwd, { recursive: true });
}
