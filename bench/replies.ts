import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { quantile } from '../src/stats/describe.js';
import { range } from '../src/stats/group.js';
import { member, startDiscord, TOKEN } from '../test/support/discord.js';
import { simulatedJson } from '../test/support/games.js';
import { startLichess } from '../test/support/lichess.js';
import { spawnProgram } from '../test/support/program.js';
import { until } from '../test/support/until.js';
import { RELEASE, TABIYA } from './measure.js';
import { report } from './report.js';

export const REPORTS = ['repertoire', 'suggest', 'timeprofile'];
const PLAYERS = 10;
const TIMED = 90;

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
  };
  const bot = spawnProgram(['start'], { cwd, env, main });
  await until(() => bot.stderr.includes('"ready"'));
  let asked = 0;
  return {
    times: [],
    async ask(n) {
      const interaction = discord.send(
        REPORTS[n % REPORTS.length],
        { username: `P${n % PLAYERS}xSimulated` },
        member(asked++),
      );
      return (await until(() => interaction.edits.find(isReport), 120_000)).editedAt - interaction.sentAt;
    },
    async close() {
      bot.child.kill('SIGKILL');
      await Promise.all([bot.exited, discord.close(), lichess.close()]);
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}

/** Reports on stored games in an idle bot without an engine, in turn with the release's if there is one. */
export async function timeReplies() {
  const bots = await Promise.all([TABIYA[1], ...(RELEASE ? [RELEASE] : [])].map(openBot));
  for (const n of range(PLAYERS)) for (const bot of bots) await bot.ask(n);
  for (const n of range(TIMED)) for (const bot of bots) bot.times.push(await bot.ask(n));
  await Promise.all(bots.map((bot) => bot.close()));
  const [own, released] = bots.map(({ times }) => quantile(times, 0.95));
  report(
    'A report on 300 stored games, with its picture: 95% within',
    `${Math.round(own)} ms`,
    '250 ms',
    own <= 250,
  );
  if (released) report("  the release's", `${Math.round(released)} ms`);
}
