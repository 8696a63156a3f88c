import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { quantile } from '../src/stats/describe.js';
import { range } from '../src/stats/group.js';
import { member, startDiscord, TOKEN } from '../test/support/discord.js';
import { SHALLOW_ENGINE } from '../test/support/engine.js';
import { simulatedJson } from '../test/support/games.js';
import { startLichess } from '../test/support/lichess.js';
import { spawnProgram } from '../test/support/program.js';
import { until } from '../test/support/until.js';
import { RELEASE, TABIYA } from './measure.js';
import { report } from './report.js';

export const REPORTS = ['repertoire', 'suggest', 'timeprofile'];
const STORED = ['mistakes', 'week', 'repertoire'];
const PLAYERS = 6;
/** Of each command by each member, who may send twenty in a burst. */
const TIMED = 5;
const BAR_MS = 120;
const PATIENCE_MS = 600_000;

export const isReport = ({ files, words }) => files.length > 0 && words.includes('games used');

/** A bot of its own for each program, since an older one cannot open a newer database. */
async function openBot(main) {
  const [discord, lichess] = await Promise.all([startDiscord(), startLichess()]);
  for (const n of range(PLAYERS))
    lichess.add(`P${n}xSimulated`, simulatedJson({ name: `P${n}xSimulated`, rating: 1000 + 120 * n }, 300));
  const cwd = mkdtempSync(join(tmpdir(), 'tabiya-bench-'));
  const env = {
    DISCORD_TOKEN: TOKEN,
    DISCORD_API_URL: discord.apiUrl,
    LICHESS_URL: lichess.url,
    MODEL_REFRESH: 'off',
    ...SHALLOW_ENGINE,
  };
  const bot = spawnProgram(['start'], { cwd, env, main });
  await until(() => bot.stderr.includes('"ready"'));
  const ask = async (name, n, values = {}) => {
    const { editedAt, interaction } = await discord.replyTo(
      discord.send(name, values, member(n)),
      PATIENCE_MS,
    );
    return editedAt - interaction.sentAt;
  };
  for (const n of range(PLAYERS)) await ask('link', n, { username: `P${n}xSimulated` });
  for (const name of STORED) for (const n of range(PLAYERS)) await ask(name, n);
  const db = new Sqlite(join(cwd, 'tabiya.sqlite'));
  await until(
    () => !db.prepare('SELECT 1 FROM accounts WHERE synced_at IS NOT analysed_sync').get(),
    PATIENCE_MS,
  );
  db.close();
  return {
    times: Object.fromEntries(STORED.map((name) => [name, []])),
    ask,
    async close() {
      bot.child.kill('SIGKILL');
      await Promise.all([bot.exited, discord.close(), lichess.close()]);
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}

/** Linked members' screens on analysed games in an idle bot, in turn with the release's if there is one. */
export async function timeReplies() {
  const bots = await Promise.all([TABIYA[1], ...(RELEASE ? [RELEASE] : [])].map(openBot));
  // These fetch what is new since the analysis began, which is nothing.
  for (const bot of bots) for (const n of range(PLAYERS)) await bot.ask('repertoire', n);
  for (const _ of range(TIMED))
    for (const name of STORED)
      for (const n of range(PLAYERS)) for (const bot of bots) bot.times[name].push(await bot.ask(name, n));
  await Promise.all(bots.map((bot) => bot.close()));
  for (const name of STORED) {
    const [own, released] = bots.map(({ times }) => Math.round(quantile(times[name], 0.95)));
    const median = Math.round(quantile(bots[0].times[name], 0.5));
    report(
      `A stored /${name} with its picture (median ${median} ms): 95% within`,
      `${own} ms`,
      `${BAR_MS} ms`,
      own <= BAR_MS,
    );
    if (released) report("  the release's", `${released} ms`);
  }
}
