import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { startDiscord, TOKEN } from '../test/support/discord.js';
import { startLichess } from '../test/support/lichess.js';
import { spawnProgram } from '../test/support/program.js';
import { until } from '../test/support/until.js';

export const PATIENCE_MS = 600_000;
const WATCH_LOOP = new URL('./watchLoop.mjs', import.meta.url).href;

// So that the handlers of `exit` end the bot.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

/** Arguments pick cases by a part of their name. */
export const isWanted = (name) =>
  process.argv.length === 2 || process.argv.slice(2).some((part) => name.includes(part));

/** With the stand-ins, and a data folder that lasts across restarts. */
export async function openClub() {
  const [discord, lichess] = await Promise.all([startDiscord(), startLichess()]);
  const cwd = mkdtempSync(join(tmpdir(), 'tabiya-bench-'));
  const club = { discord, lichess, cwd, bot: undefined };
  process.on('exit', () => {
    club.bot?.child.kill('SIGKILL');
    rmSync(cwd, { recursive: true, force: true });
  });
  let db = null;
  return Object.assign(club, {
    async stop() {
      club.bot?.child.kill('SIGKILL');
      await club.bot?.exited;
    },
    async start(startMs, engine) {
      await club.stop();
      discord.clockShiftMs = startMs - Date.now();
      const env = {
        DISCORD_TOKEN: TOKEN,
        DISCORD_API_URL: discord.apiUrl,
        LICHESS_URL: lichess.url,
        MODEL_REFRESH: 'off',
        NODE_OPTIONS: `--import ${WATCH_LOOP}`,
        ...engine,
      };
      club.bot = spawnProgram(['start'], { cwd, env, startMs });
      await until(() => club.bot.stderr.includes('"ready"'));
    },
    run: (name, values, caller) => discord.replyTo(discord.send(name, values, caller), PATIENCE_MS),
    count(rows) {
      db ??= new Sqlite(join(cwd, 'tabiya.sqlite'));
      return db.prepare(`SELECT count(*) FROM ${rows}`).pluck().get();
    },
  });
}

export async function longestBlock({ bot }) {
  bot.stderr = '';
  bot.child.kill('SIGUSR2');
  return JSON.parse((await until(() => /longest block (.*)\n/.exec(bot.stderr), PATIENCE_MS))[1]);
}
