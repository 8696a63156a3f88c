import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { saveGames } from '../../db/games.js';
import { openDatabase } from '../../db/open.js';
import { DEFAULT_MODEL_PATH } from '../../src/model/file.js';
import { ModelStore } from '../../src/model/refresh/store.js';
import { range } from '../../src/stats/group.js';
import { startClub } from '../support/club.js';
import { dumpText, NEWEST_DUMP, startDumps } from '../support/dumps.js';
import {
  account,
  defaultModel,
  gameFrom,
  problemOf,
  simulatedJson,
  tempDir,
  tempFile,
} from '../support/games.js';
import { simulatedPopulation } from '../support/population.js';
import { launch, startBot, tabiya } from '../support/program.js';
import { zstdDump } from '../support/zstd.js';

const TEXT = dumpText(simulatedPopulation(300, 20), 10);
const DUMP = zstdDump(TEXT, 300_000);
const REFRESH = { at: '2026-03-01T00:00:00Z', dump: 'an old dump', bytes: 1, verdicts: [] };

/** A model whose level is wrong by a thousand points, so that any candidate's is better. */
const misjudging = () => ({ ...defaultModel(), level: { ...defaultModel().level, centre: 3000 } });

async function setUp(cwd = tempDir()) {
  const site = await startDumps(DUMP);
  onTestFinished(() => site.close());
  const store = new ModelStore(cwd);
  store.record(REFRESH, misjudging());
  const options = { cwd, env: { LICHESS_DATABASE_URL: site.url } };
  return { site, store, options, model: (...args) => tabiya(['model', ...args], options) };
}

test('build, eval, report and players work on one dump', async () => {
  const file = tempFile('club.pgn', TEXT);
  const cwd = tempDir();
  const run = (...args) => tabiya([...args, '--model', 'club.json'], { cwd });
  const { model } = await setUp(cwd);
  expect((await model('build', '--dump', '1GB', '--out', 'club.json', '--json')).json().counts.games).toBe(
    6000,
  );

  const seen = await run('model', 'eval', '--games', tempFile('renamed.zst', DUMP), '--folds', '1', '--json');
  expect([seen.stderr, seen.json().method]).toEqual([
    expect.stringContaining('refitted'),
    expect.stringContaining('Cross-validated'),
  ]);
  const unseen = await run(
    'model',
    'eval',
    '--games',
    tempFile('new', dumpText(simulatedPopulation(15, 20, 'Guest'), 10)),
  );
  expect(unseen.stdout).toMatch(
    /not fitted on.*Opening level against blitz rating, Spearman, 15 players\n {2}model +-?0\.\d+ \(/s,
  );

  await run('model', 'report', '--out', 'report.html');
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).not.toMatch(/NaN|undefined|Member_/);
  const rows = (await run('players', file, '--min-games', '20', '--json')).rows();
  expect(rows).toHaveLength(300);
  expect(rows[0]).toMatchObject({
    player: 'Member_0',
    games: 20,
    fitness: expect.any(Number),
    level: expect.any(Number),
  });
  expect(rows[0].forecast).toEqual(new Array(10).fill(expect.stringMatching(/^[A-E]\d\d:(white|black)$/)));
}, 120_000);

test("the default model's page has four figures, the paper's values, and nothing to fetch", async () => {
  const cwd = tempDir();
  await tabiya(['model', 'report'], { cwd });
  const html = readFileSync(join(cwd, 'model-report.html'), 'utf8');
  for (const figure of [1, 2, 3, 4])
    expect(html).toMatch(new RegExp(`<h2>Figure ${figure}[^<]*</h2><figure><div><svg`));
  expect(html).toMatch(/Fitness against blitz rating<\/td><td>0\.64<\/td><td>0\.\d+ \(/);
  expect(html).not.toMatch(/src=|href=|url\(|NaN|undefined|not measured/);
});

test('a refresh swaps in the parts that hold up, and a rollback undoes it', async () => {
  const { store, model, options } = await setUp();
  const db = openDatabase(join(options.cwd, 'tabiya.sqlite'));
  saveGames(db, [gameFrom({ players: { white: account('Member_a'), black: account('Member_b') } })]);
  db.close();
  const before = store.activePath();

  const { verdicts } = (await model('refresh', '--json')).json();
  expect(verdicts).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ part: 'level', outcome: 'replaced' }),
      expect.objectContaining({ part: 'peers', outcome: 'worse' }),
      expect.objectContaining({ part: 'forecast', outcome: 'too little data' }),
    ]),
  );
  const status = (await model('status', '--json')).json();
  expect(status.path).not.toBe(before);
  expect(status.refreshed.level).toMatchObject([{ name: 'stored games', games: 1 }, { name: NEWEST_DUMP }]);
  expect((await model('status')).stdout).toMatch(
    /level part has been replaced.*peers +kept.*Fitness against blitz/s,
  );
  expect((await model('refresh', '--if-new')).stdout).toContain('tried already');

  await model('rollback');
  expect(store.activePath()).toBe(before);
  await model('rollback');
  expect(store.activePath()).toBe(DEFAULT_MODEL_PATH);
  expect(await model('rollback')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no swap to undo'),
  });
}, 120_000);

test('a tiny budget, a damaged dump and a kill each leave the active model as it was, and the killed download resumes', async () => {
  const { site, store, model, options } = await setUp();
  const before = store.activePath();
  expect((await model('refresh', '--budget', '2KB')).stdout).toContain('too little data');

  site.faults = [{ stallAfter: 50_000 }];
  const refresh = launch(['model', 'refresh'], options);
  const downloads = join(options.cwd, 'downloads');
  const keptBytes = () => statSync(join(downloads, readdirSync(downloads)[0])).size;
  await vi.waitFor(() => expect(keptBytes()).toBe(50_000), { timeout: 20_000 });
  refresh.child.kill('SIGKILL');
  await refresh.exited;

  site.bytes = DUMP.subarray(0, 100_000);
  expect(await model('refresh')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is damaged, so the active model stays'),
  });
  expect([site.ranges.at(-1), existsSync(downloads)]).toEqual(['bytes=50000-', false]);
  expect((await model('status', '--json')).json().path).toBe(before);
});

test.runIf(existsSync('/dev/full'))('a full disk leaves the active model as it was', async () => {
  const cwd = tempDir();
  const store = new ModelStore(cwd);
  store.record(REFRESH, misjudging());
  const before = store.state();
  // Writes to this device fail as on a full disk.
  symlinkSync('/dev/full', join(cwd, 'models', `state.json.${process.pid}.draft`));
  expect(await problemOf(() => store.record(REFRESH, defaultModel()))).toMatchObject({
    kind: 'unwritableFile',
    code: 'ENOSPC',
  });
  expect(store.state()).toEqual(before);
  expect(store.follow(expect.unreachable)().level.centre).toBe(3000);
});

test.each([
  ["the model's file", 2],
  ['the record of the swap', 3],
])(
  'kill -9 of the refresh and the bot, just before %s is in place, leaves the old model answering',
  async (_, rename) => {
    const { discord, lichess, cwd, start, query } = await startClub();
    const { store, options } = await setUp(cwd);
    const before = store.activePath();
    lichess.add('Knight', simulatedJson({ name: 'Knight', rating: 1500 }, 30));
    const bot = await start();
    const { words } = await discord.run('repertoire', { username: 'Knight' });
    const fatal = {
      NODE_OPTIONS: `--import=${new URL('../support/killAtRename.mjs', import.meta.url)}`,
      TEST_FATAL_RENAME: rename,
    };
    expect(await launch(['model', 'refresh'], { cwd, env: { ...options.env, ...fatal } }).exited).toBeNull();
    bot.child.kill('SIGKILL');
    await bot.exited;

    await start();
    expect((await discord.run('repertoire', { username: 'Knight' })).words).toBe(words);
    expect([
      store.activePath(),
      query('SELECT count(*) FROM games'),
      query('PRAGMA integrity_check'),
    ]).toEqual([before, [30], ['ok']]);
  },
  120_000,
);

test('two workers, and months tallied apart, give the very model that one worker does', async () => {
  const cwd = tempDir();
  const games = simulatedPopulation(120, 20);
  const half = games.length / 2;
  // The first has a repeat, and the second is one line of JSON with no place to cut it.
  writeFileSync(join(cwd, 'a.zst'), zstdDump(dumpText([...games.slice(0, half), games[0]], 99), 300_000));
  writeFileSync(
    join(cwd, 'b.json'),
    JSON.stringify(range(60).flatMap((n) => simulatedJson({ name: `Late_${n}`, rating: 1000 + 20 * n }, 20))),
  );
  const run = (...args) => tabiya(['model', ...args, '--max-games', '1500'], { cwd });
  const built = async (out, ...args) => {
    expect((await run('build', '--out', out, ...args)).status).toBe(0);
    return readFileSync(join(cwd, out), 'utf8');
  };
  const single = await built('one', '--games', 'a.zst', 'b.json', '--workers', '1');
  expect(JSON.parse(single)).toMatchObject({
    sources: [{ games: 1200, repeated: 1 }, { games: 1200 }],
    clock: { groups: expect.arrayContaining([expect.anything()]) },
  });
  expect(JSON.parse(single).counts.playerShare).toBeLessThan(1);
  expect((await built('two', '--games', 'a.zst', 'b.json', '--workers', '2')) === single).toBe(true);

  await run('tally', '--games', 'a.zst', '--out', 'a.tallies');
  await run('tally', '--games', 'b.json', '--out', 'b.tallies');
  await run('tally', '--tallies', 'a.tallies', 'b.tallies', '--out', 'both.tallies');
  expect((await built('merged', '--tallies', 'both.tallies')) === single).toBe(true);

  writeFileSync(join(cwd, 'cut.tallies'), readFileSync(join(cwd, 'a.tallies')).subarray(0, -200));
  for (const [args, advice] of [
    [['both.tallies', 'a.tallies'], 'shares games'],
    [['a.tallies', '--games', 'a.zst'], 'shares games'],
    [['cut.tallies'], 'not a whole file'],
    [['a.tallies', '--preset', 'paper'], 'another preset'],
  ])
    expect(await run('build', '--out', 'never', '--tallies', ...args)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(advice),
    });
}, 180_000);

// Last, because its refresh has the lowest priority and waits for the other tests to leave it a core.
test('the bot refreshes on its schedule while it answers, and then uses the new model', async () => {
  const { discord, lichess, cwd, env } = await startClub();
  const { store, options } = await setUp(cwd);
  lichess.add('Knight_a_b', simulatedJson({ name: 'Knight_a_b', rating: 1500 }, 30));
  const level = async () =>
    Number(
      /a Lichess (\d+)/
        .exec((await discord.run('repertoire', { username: 'Knight_a_b' })).words)[1]
        .replace(',', ''),
    );
  const bot = await startBot({
    cwd,
    env: { ...env, ...options.env },
    startMs: Date.UTC(2026, 2, 3, 3, 19, 45),
  });
  expect(await level()).toBeGreaterThan(2500);
  await vi.waitFor(() => expect(bot.stderr).toContain('the model refresh ended'), { timeout: 900_000 });
  expect(store.state().lastRefresh.dump).toBe(NEWEST_DUMP);
  expect(await level()).toBeLessThan(2200);
}, 960_000);
