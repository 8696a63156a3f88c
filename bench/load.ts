import { mkdtempSync, rmSync } from 'node:fs';
import { constants, setPriority, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openDatabase } from '../db/open.js';
import { findEngine } from '../src/engine/find.js';
import { MAX_UNPACKED_BYTES } from '../src/games/limits.js';
import { quantile, sum } from '../src/stats/describe.js';
import { range } from '../src/stats/group.js';
import { ADMIN, guildWith, member, startDiscord, TOKEN } from '../test/support/discord.js';
import { dumpText, startDumps } from '../test/support/dumps.js';
import { startLichess } from '../test/support/lichess.js';
import { simulatedPopulation } from '../test/support/population.js';
import { spawnProgram } from '../test/support/program.js';
import { until } from '../test/support/until.js';
import { WORST_UPLOADS } from '../test/support/uploads.js';
import { zstdDump } from '../test/support/zstd.js';
import { isReport, REPORTS } from './replies.js';
import { peakMegabytes, report } from './report.js';
import {
  ASKER_GAMES,
  ASKERS,
  channelId,
  guildId,
  PLAYERS,
  playerName,
  SERVERS,
  STUDENTS,
  seed,
} from './seed.js';

const DUE_MS = Date.UTC(2026, 1, 2, 9);
const ms = (amount) => `${Math.round(amount)} ms`;

const cwd = mkdtempSync(join(tmpdir(), 'tabiya-bench-'));
const running = new Set();
process.on('exit', () => {
  for (const { child } of running) child.kill('SIGKILL');
  rmSync(cwd, { recursive: true, force: true });
});

console.log(`\nSimulating ${SERVERS} servers and ${PLAYERS} players, which takes 2 GB of disk…`);
const db = openDatabase(join(cwd, 'tabiya.sqlite'));
seed(db, DUE_MS, DUE_MS - 60_000);
console.log(`${db.prepare('SELECT count(*) FROM games').pluck().get()} games are stored.\n`);
db.close();

const dump = zstdDump(dumpText(simulatedPopulation(300, 20)), 300_000);
const [discord, lichess, dumps] = await Promise.all([startDiscord(), startLichess(), startDumps(dump)]);
discord.guilds = range(SERVERS).map((n) => guildWith(guildId(n), [channelId(n)]));
for (const n of range(PLAYERS)) lichess.add(playerName(n));
const worstFiles = Object.entries(WORST_UPLOADS).map(([name, make]) =>
  discord.attach(name, make(0.99 * MAX_UNPACKED_BYTES)),
);
const env = {
  DISCORD_TOKEN: TOKEN,
  DISCORD_API_URL: discord.apiUrl,
  LICHESS_URL: lichess.url,
  LICHESS_DATABASE_URL: dumps.url,
  // No game has been analysed, so the engine works in the background throughout.
  STOCKFISH_PATH: findEngine(process.env.STOCKFISH_PATH).path,
};

/** One refresh after another, each started as the bot starts it. */
async function keepRefreshing() {
  for (;;) {
    const refresh = spawnProgram(['model', 'refresh'], { cwd, env });
    running.add(refresh);
    setPriority(refresh.child.pid, constants.priority.PRIORITY_LOW);
    if ((await refresh.exited) !== 0) throw new Error(refresh.stderr);
  }
}
void keepRefreshing();

discord.clockShiftMs = DUE_MS - Date.now();
const bot = spawnProgram(['start'], { cwd, env, startMs: DUE_MS });
running.add(bot);
await until(() => bot.stderr.includes('"ready"'));
const readyMs = performance.now();
const logged = () => bot.stderr.match(/(?<="boardMs":)\d+/g) ?? [];
await until(() => discord.posts.length === SERVERS && logged().length === SERVERS, 1_800_000);
const boardsMs = sum(logged().map(Number));
report(
  `Boards of ${SERVERS} servers: computed`,
  `${(boardsMs / 1000).toFixed(1)} s`,
  'under 60 s',
  boardsMs < 60_000,
);
report('  the largest, of 510 members', ms(Math.max(...logged().map(Number))));
report('  all computed, drawn and posted', `${((performance.now() - readyMs) / 1000).toFixed(1)} s`);
discord.posts.length = 0;

const ask = (n) => discord.send(REPORTS[n % REPORTS.length], {}, { ...member(n), guild: guildId(n) });

// A first suggestion waits for the engine, which `bench:mistakes` times. From then on its evals are stored.
for (const n of range(60).filter((each) => REPORTS[each % REPORTS.length] === 'suggest'))
  await discord.replyTo(ask(n));
const singles = [];
for (const n of range(60)) {
  const interaction = ask(n);
  singles.push((await until(() => interaction.edits.find(isReport))).editedAt - interaction.sentAt);
}
const single = quantile(singles, 0.95);
report(
  `A report on ${ASKER_GAMES} stored games, with its picture: 95% within`,
  ms(single),
  '250 ms',
  single <= 250,
);
report('  half within', ms(quantile(singles, 0.5)));

const rosters = [];
for (const n of range(5)) {
  const { editedAt, interaction, words } = await discord.run(
    'class',
    {},
    { ...member(PLAYERS + n), ...ADMIN, guild: guildId(0) },
  );
  if (words.includes(`${STUDENTS} students`)) rosters.push(editedAt - interaction.sentAt);
}
const roster = rosters.length === 5 ? Math.max(...rosters) : Number.NaN;
report(`A roster of ${STUDENTS}: the slowest of five`, ms(roster), 'under 1 s', roster < 1000);

const burst = [];
for (const startMs = performance.now(); burst.length < ASKERS; ) {
  await sleep(startMs + (burst.length * 10_000) / ASKERS - performance.now());
  burst.push(ask(burst.length));
}
await until(() => burst.every(({ edits }) => edits.some(isReport)), 180_000).catch(() => {});
const acknowledged = burst.flatMap(({ sentAt, acknowledgedAt }) =>
  acknowledgedAt ? acknowledgedAt - sentAt : [],
);
const answered = burst.flatMap(({ sentAt, edits }) =>
  edits
    .filter(isReport)
    .slice(0, 1)
    .map(({ editedAt }) => editedAt - sentAt),
);
const slow = quantile(acknowledged, 0.99);
report(
  `${ASKERS} commands in 10 s: acknowledged`,
  String(acknowledged.length),
  'all',
  acknowledged.length === ASKERS,
);
report('  99% within', ms(slow), '300 ms', slow <= 300);
report('  answered with a report', String(answered.length), 'all', answered.length === ASKERS);
report('  the last after', `${(Math.max(...answered) / 1000).toFixed(1)} s`);

function reportPeak(what, bar) {
  const peak = peakMegabytes(bot.child.pid);
  report(`The bot's peak memory, ${what}`, `${Math.round(peak)} MB`, `under ${bar} MB`, peak < bar);
}
reportPeak('over all of this', 400);

const uploads = worstFiles.map((file, n) =>
  discord.send('repertoire', { file, username: 'RookLift' }, { ...member(ASKERS + n), guild: guildId(n) }),
);
const outcomeOf = ({ edits }) => edits.find(({ content }) => !content?.endsWith('…'));
const beside = [];
for (; !uploads.every(outcomeOf); await sleep(500)) beside.push(ask(beside.length % ASKERS));
await until(() => beside.every(({ edits }) => edits.some(isReport)));
const slowest = Math.max(
  ...[...uploads, ...beside].map(({ sentAt, acknowledgedAt }) => acknowledgedAt - sentAt),
);
report(
  `${uploads.length} worst uploads at once, beside ${beside.length} reports: acknowledged within`,
  ms(slowest),
  '1 s',
  slowest <= 1000,
);
for (const [n, upload] of uploads.entries()) {
  const { editedAt, words } = outcomeOf(upload);
  report(
    `  ${worstFiles[n].filename}: answered after`,
    `${((editedAt - upload.sentAt) / 1000).toFixed(1)} s`,
  );
  console.log(`    ${words.split('\n').at(-1).slice(0, 100)}`);
}
reportPeak('with those', 450);
const violations = [...discord.violations, ...lichess.violations];
report('Rules of Discord and Lichess broken', String(violations.length), 'none', violations.length === 0);
process.exit();
