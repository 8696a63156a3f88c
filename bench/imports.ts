// What the largest books cost the bot and its other members. All files are simulated. Linux only.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR_MS } from '../src/base/time.js';
import { MAX_BOOK_POSITIONS } from '../src/coach/repertoire/book/limits.js';
import { quantile, sum } from '../src/stats/describe.js';
import { range } from '../src/stats/group.js';
import { largeBook } from '../test/support/books.js';
import { member } from '../test/support/discord.js';
import { simulatedJson } from '../test/support/games.js';
import { until } from '../test/support/until.js';
import { isWanted, openClub } from './club.js';
import { LARGE_BOOKS, pgnOf } from './largeBooks.js';
import { peakMegabytes, report } from './report.js';

const BARS = { acknowledgedMs: 300, peakMb: 500, cpuRatio: 12, drillMs: 3000 };
const ASKING_EVERY_MS = 40;
const CPU_RUNS = 3;
const WORST = [
  '20,000 positions, 6 MB of comments',
  '26 lines of 1,499 plies',
  '340,000 games without moves',
  '3,000 commented lines',
];

const club = await openClub();
const { discord, lichess, run } = club;
let members = 0;
const newMember = () => member(++members);
const attached = (pgn) => discord.attach('book.pgn', Buffer.from(pgn));
const bring = (file, caller) => run('book', { file, colour: 'white' }, caller);

/** As on any day, it has its model, its fonts and somebody's games in memory. */
async function startBot(startMs = Date.now()) {
  await club.start(startMs, {});
  await run('repertoire', { username: 'Knight' }, newMember());
}

/** Meanwhile other members keep asking for something that has to be written to the database. */
async function amongOthers(name, work) {
  const asked = [];
  const others = setInterval(() => asked.push(discord.send('unlink', {}, newMember())), ASKING_EVERY_MS);
  const startMs = performance.now();
  await work();
  const seconds = (performance.now() - startMs) / 1000;
  await sleep(2 * ASKING_EVERY_MS);
  clearInterval(others);
  await until(() => asked.every(({ edits }) => edits.length > 0));
  const slowest = Math.max(...asked.map(({ acknowledgedAt, sentAt }) => acknowledgedAt - sentAt));
  const peak = peakMegabytes(club.bot.child.pid);
  report(name, `${seconds.toFixed(1)} s`);
  report(
    `  the slowest of ${asked.length} acknowledgements`,
    `${Math.round(slowest)} ms`,
    `${BARS.acknowledgedMs} ms`,
    slowest <= BARS.acknowledgedMs,
  );
  report("  the bot's peak memory", `${Math.round(peak)} MB`, `under ${BARS.peakMb} MB`, peak < BARS.peakMb);
}

/** Returns the first reply. */
async function wholeLife(file) {
  const caller = newMember();
  const brought = await bring(file, caller);
  await run('book', { add: '1. e4 e5 2. Nf3', clash: 'both' }, caller);
  await run('drill', {}, caller);
  await run('book', { colour: 'white' }, caller);
  await discord.press(await run('book', { remove: 'all', colour: 'white' }, caller), 'Undo', caller);
  await run('unlink', {}, caller);
  return brought;
}

/** Of all of the bot's threads. */
function cpuMs() {
  const tasks = `/proc/${club.bot.child.pid}/task`;
  const ofThread = (id) => Number.parseInt(readFileSync(`${tasks}/${id}/schedstat`, 'utf8'), 10) / 1e6;
  return sum(readdirSync(tasks).map(ofThread));
}

async function reportCpu(files) {
  const costs = files.map(() => []);
  for (const _ of range(CPU_RUNS))
    for (const [i, file] of files.entries()) {
      const beforeMs = cpuMs();
      await wholeLife(file);
      costs[i].push(cpuMs() - beforeMs);
    }
  const [tenth, whole] = costs.map((each) => Math.round(quantile(each, 0.5)));
  const figure = `${(whole / tenth).toFixed(1)} times`;
  report(
    `  CPU beside a tenth of it (${whole} and ${tenth} ms)`,
    figure,
    `${BARS.cpuRatio}`,
    whole / tenth <= BARS.cpuRatio,
  );
}

async function withStudy() {
  const caller = newMember();
  const study = { pgn: pgnOf(largeBook(MAX_BOOK_POSITIONS)), modified: 'first' };
  lichess.studies.set('abcd1234', study);
  await startBot();
  await run('book', { study: 'https://lichess.org/study/abcd1234' }, caller);
  Object.assign(study, { pgn: pgnOf(largeBook(MAX_BOOK_POSITIONS - 50)), modified: 'second' });
  await startBot(Date.now() + 2 * HOUR_MS);
  await amongOthers('/drill after a study of 20,000 positions changes', async () => {
    const { words } = await run('drill', {}, caller);
    if (!words.includes('has changed')) throw new Error(`the study was not followed: ${words}`);
  });
  await startBot(Date.now() + 4 * HOUR_MS);
  lichess.faults.push('hang');
  const { editedAt, interaction } = await run('drill', {}, caller);
  const ms = Math.round(editedAt - interaction.sentAt);
  report('/drill while Lichess hangs on the study', `${ms} ms`, `${BARS.drillMs} ms`, ms <= BARS.drillMs);
}

lichess.add('Knight', simulatedJson({ name: 'Knight', rating: 1500 }, 300));
console.log('Each file is imported, added to, drilled, shown, emptied, brought back by Undo, and deleted.\n');
for (const [name, make] of Object.entries(LARGE_BOOKS).filter(([each]) => isWanted(each))) {
  const files = [0.1, 1].map((size) => attached(make(size)));
  await startBot();
  let said = '';
  await amongOthers(`${name} (${(files[1].size / 1e6).toFixed(1)} MB)`, async () => {
    said = (await wholeLife(files[1])).words;
  });
  await reportCpu(files);
  console.log(`  "${said.split('\n').slice(0, 2).join(': ').slice(0, 130)}"`);
}
for (const [name, kinds] of [
  ['Six of 20,000 positions at once', range(6).map(() => '20,000 positions')],
  ['Four different ones of the worst at once', WORST],
  ['Four of the very largest at once', range(4).map(() => WORST[0])],
].filter(([each]) => isWanted(each))) {
  const files = kinds.map((kind) => attached(LARGE_BOOKS[kind](1)));
  await startBot();
  await amongOthers(name, () => Promise.all(files.map(wholeLife)));
}
if (isWanted('study')) await withStudy();
process.exit();
