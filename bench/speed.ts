import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fileBytes } from '../src/games/files.js';
import { unpack } from '../src/games/unpack.js';
import { median } from '../src/stats/describe.js';
import { inputsIn, writeCloned, writePlain } from './inputs.js';
import { isInstalled, measure, onOneCore, RELEASE, TABIYA } from './measure.js';
import { choleskyGain, drawingMegabytes, keyIndexGain } from './parts.js';
import { timeReplies } from './replies.js';
import { report } from './report.js';

const PEER = fileURLToPath(new URL('peer.mjs', import.meta.url));
const ROSTER = fileURLToPath(new URL('roster.mjs', import.meta.url));
const ECO_FILE = '/usr/share/pgn-extract/eco.pgn';

const folder = mkdtempSync(join(tmpdir(), 'tabiya-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
const inputs = inputsIn(folder);
const tabiya = (...args) => measure([...TABIYA, ...args], folder);
const build = (files, name, ...more) =>
  tabiya('model', 'build', '--games', ...files, '--out', join(folder, name), ...more);
const spent = ({ seconds, megabytes }) => `${seconds.toFixed(1)} s, ${megabytes} MB`;
const rate = (games, { seconds }) =>
  `${Number((games / seconds).toPrecision(3)).toLocaleString('en')} games/s`;

function reportRatio(what, ratio, bar = undefined, isMet = true) {
  report(what, `${ratio.toFixed(2)} ×`, bar, isMet);
}

const PARTS = {
  async read() {
    const [plain, small] = [join(folder, 'all.pgn'), join(folder, 'small.pgn')];
    const [games, few] = [await writePlain(inputs.day, plain), await writePlain(inputs.day, small, 1500)];
    const timed = async (what, count, command, times = 1) => {
      const runs = [];
      while (runs.length < times) runs.push(await measure(onOneCore(command), folder));
      const run = runs.sort((a, b) => a.seconds - b.seconds)[times >> 1];
      report(`${what} (${spent(run)})`, rate(count, run));
      return count / run.seconds;
    };
    const own = await timed(
      'tabiya players --min-games 20, median of 3',
      games,
      [...TABIYA, 'players', plain, '--min-games', '20', '--json'],
      3,
    );
    const everyone = await timed(
      'tabiya players, a row for everyone, median of 3',
      games,
      [...TABIYA, 'players', plain, '--json'],
      3,
    );
    reportRatio(
      '  Tabiya over it',
      own / (await timed('chess.js, loadPgn', few, [process.execPath, PEER, 'chess.js', small])),
    );
    reportRatio(
      '  Tabiya over it',
      own / (await timed('chessops, 40 plies', games, [process.execPath, PEER, 'chessops', plain])),
    );
    if (isInstalled('pgn-extract') && existsSync(ECO_FILE)) {
      const theirs = await timed('pgn-extract -e', games, ['pgn-extract', '-s', `-e${ECO_FILE}`, plain]);
      reportRatio('  Tabiya over it', own / theirs, '3 ×', own >= 3 * theirs);
      reportRatio('  with a row for everyone', everyone / theirs, '3 ×', everyone >= 3 * theirs);
    } else console.log('pgn-extract is not installed, so its bar is not measured.');

    const startMs = performance.now();
    for (const file of inputs.day) for await (const _ of unpack(fileBytes(file)));
    report('Unpacking alone: Tabiya', rate(games, { seconds: (performance.now() - startMs) / 1000 }));
    if (isInstalled('zstd')) await timed('Unpacking alone: zstd', games, ['zstd', '-dc', ...inputs.day]);
    rmSync(plain);
  },

  async workers() {
    const count = () => tabiya('perft', '20', '--estimate');
    const [alone, [together]] = [await count(), await Promise.all([count(), count()])];
    reportRatio("This machine's gain from two separate processes", (2 * alone.seconds) / together.seconds);
    for (const command of ['tally', 'build']) {
      const runs = [];
      for (const workers of ['1', '2']) {
        const out = join(folder, `${command}-${workers}`);
        const run = await tabiya(
          'model',
          command,
          '--games',
          ...inputs.day,
          '--out',
          out,
          '--workers',
          workers,
        );
        runs.push({ ...run, bytes: readFileSync(out) });
        report(`model ${command} --workers ${workers}`, spent(run));
      }
      const [gain, isSame] = [runs[0].seconds / runs[1].seconds, runs[0].bytes.equals(runs[1].bytes)];
      reportRatio('  two workers against one', gain, '1.6 ×', gain >= 1.6);
      report('  the same bytes', isSame ? 'yes' : 'no', 'yes', isSame);
    }
  },

  async model() {
    const run = await build(inputs.all, 'default.json.gz');
    report('The default model, scored on one fold', spent(run), 'under 90 s', run.seconds < 90);
  },

  async scale() {
    const runs = [];
    for (const times of [1, 10]) {
      const file = join(folder, `${times}.pgn.zst`);
      await writeCloned(inputs.day, file, times);
      runs.push(await build([file], 'scaled.json'));
      report(`model build, ${times} × the games and players (simulated)`, spent(runs.at(-1)));
    }
    const growth = runs[1].seconds / runs[0].seconds;
    reportRatio('  the time', growth, 'at most 11 ×', growth <= 11);
    report('  the memory', `${runs[1].megabytes} MB`, 'under 2 GB', runs[1].megabytes < 2000);
  },

  async month() {
    const { megabytes } = await measure([process.execPath, ROSTER, '2000000', '25'], folder);
    report('players: two million with 25 openings each (simulated)', `${megabytes} MB`);
  },

  async start() {
    const programs = [TABIYA, ...(RELEASE ? [[process.execPath, RELEASE]] : [])];
    const runs = programs.map(() => []);
    while (runs[0].length < 41)
      for (const [i, program] of programs.entries())
        runs[i].push((await measure([...program, 'repertoire', ...inputs.player], folder)).seconds);
    const [own, released] = runs.map(median);
    report('repertoire --file on 400 games, median of 41', `${own.toFixed(2)} s`, 'under 1 s', own < 1);
    if (released)
      reportRatio(
        `  over the release's ${released.toFixed(2)} s`,
        own / released,
        '0.85 ×',
        own <= 0.85 * released,
      );
  },

  replies: timeReplies,

  async parts() {
    reportRatio('The Cholesky solver over ml-matrix', choleskyGain());
    reportRatio('KeyIndex over a Map', keyIndexGain());
    report('Sixty pictures, with no forced collection', `${await drawingMegabytes('alone', folder)} MB`);
    report('  with one for each', `${await drawingMegabytes('tabiya', folder)} MB`);
  },

  async perft() {
    for (const [bar, ...args] of [
      [30, '6'],
      [15, '8', '--estimate'],
      [15, '20', '--estimate'],
    ]) {
      const run = await tabiya('perft', ...args);
      report(`perft ${args.join(' ')}`, spent(run), `under ${bar} s`, run.seconds < bar);
    }
  },
};

console.log(
  inputs.isReal ? 'On real games.' : 'On simulated games, because there is no folder of real ones.',
);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  if (!Object.hasOwn(PARTS, name)) throw new Error(`Choose among ${Object.keys(PARTS).join(', ')}.`);
  console.log();
  await PARTS[name]();
}
