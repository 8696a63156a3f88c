import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openDatabase } from '../../db/open.js';
import { DAY_MS } from '../../src/base/time.js';
import { startClub } from '../support/club.js';
import { ADMIN, guildWith, member } from '../support/discord.js';
import { SIMULATED_UNTIL_MS, simulatedJson, tempDir } from '../support/games.js';
import { expectWorkingBot } from '../support/installed.js';
import { installedCopy } from '../support/installedCopy.js';
import { launch, startBot, tabiya } from '../support/program.js';
import { canMount, smallDisk } from '../support/smallDisk.js';
import { until } from '../support/until.js';

const NOW_MS = SIMULATED_UNTIL_MS + 3_600_000;
const DUE_MS = Date.UTC(2026, 1, 2, 9);
const knight = simulatedJson({ name: 'Knight', rating: 1500 }, 40);

function dataFolder() {
  const folder = tempDir();
  openDatabase(join(folder, 'tabiya.sqlite')).close();
  return folder;
}

/** A start and `doctor` must fail alike. */
async function expectCause(options, sentence) {
  const start = await tabiya(['start'], options);
  const doctor = await tabiya(['doctor'], options);
  expect([start.status, start.stderr]).toEqual([1, expect.stringMatching(sentence)]);
  expect([doctor.status, doctor.stdout]).toEqual([1, expect.stringContaining(start.stderr.trim())]);
}

test.each([
  [
    'a database that is cut short',
    (cwd) => truncateSync(join(cwd, 'tabiya.sqlite'), 10_000),
    /tabiya.sqlite is damaged or cut short/,
  ],
  [
    'a damaged lock',
    (cwd) => writeFileSync(join(cwd, 'bot.lock'), 'x'.repeat(200)),
    /bot.lock is damaged, so delete it/,
  ],
  ['a damaged list of models', (cwd) => damageModels(cwd), /state.json is damaged/],
])('%s is named by a start, and found by doctor', async (_, damage, sentence) => {
  const { env } = await startClub();
  const cwd = dataFolder();
  damage(cwd);
  await expectCause({ cwd, env }, sentence);
});

function damageModels(cwd) {
  mkdirSync(join(cwd, 'models'));
  writeFileSync(join(cwd, 'models', 'state.json'), '{"vers');
}

test('a stale log beside a restored database is named, and the backup is left whole', async () => {
  const { env, cwd, discord, start, lichess } = await startClub();
  lichess.add('Knight', knight);
  const bot = await start();
  const backup = join(tempDir(), 'backup');
  await tabiya(['backup', backup], { cwd });
  await discord.run('suggest', { username: 'Knight' });
  bot.child.kill('SIGKILL');
  await bot.exited;
  cpSync(join(backup, 'tabiya.sqlite'), join(cwd, 'tabiya.sqlite'));
  await expectCause({ cwd, env }, /delete the -wal and -shm files/);
  expect(readFileSync(join(cwd, 'tabiya.sqlite')).equals(readFileSync(join(backup, 'tabiya.sqlite')))).toBe(
    true,
  );
});

test('the tarball, with only its declared dependencies, is a working bot', async () => {
  await expectWorkingBot(installedCopy());
});

test('every dependency with an install script is allowed or denied it, for npm 12', () => {
  const [{ allowScripts }, { packages }] = ['package.json', 'package-lock.json'].map((file) =>
    JSON.parse(readFileSync(file)),
  );
  const scripted = Object.keys(packages).filter((path) => path && packages[path].hasInstallScript);
  expect(Object.keys(allowScripts)).toEqual(
    expect.arrayContaining(scripted.map((path) => path.split('node_modules/').at(-1))),
  );
  expect(allowScripts).toMatchObject({ 'better-sqlite3': true, 'zstd-napi': true });
});

test('a binding that npm did not build is named, with the folder in which to build it', async () => {
  const { env } = await startClub();
  const main = installedCopy({ unbuilt: ['better-sqlite3'] });
  const folder = join(realpathSync(main), '../../../../../node_modules/better-sqlite3');
  await expectCause(
    { main, env },
    new RegExp(`native part of better-sqlite3 is missing.*npm run install --prefix "${folder}"`),
  );
});

test('the tarball has every page that it points to, and the notice of what it bundles', () => {
  const root = join(installedCopy(), '../../../..');
  const files = readdirSync(root, { recursive: true }).filter((name) =>
    /\.(md|js|example|service)$/.test(name),
  );
  const textOf = (name) => readFileSync(join(root, name), 'utf8');
  const linksIn = (name) =>
    (name.endsWith('.md') && textOf(name).match(/(?<=\]\(|src=")[\w./-]+(?=[#)"])/g)) || [];
  const pointers = files.flatMap((name) => [
    ...(textOf(name).match(/\bdocs\/[\w/-]+\.\w+/g) ?? []),
    ...linksIn(name).map((link) => join(dirname(name), link)),
  ]);
  expect(pointers).toContain('docs/hosting.md');
  expect(pointers.filter((path) => !existsSync(join(root, path)))).toEqual([]);

  const withZod = files.map(textOf).filter((text) => text.includes('$constructor("$ZodError"'));
  expect(withZod.length).toBeGreaterThan(0);
  const notice = readFileSync('node_modules/zod/LICENSE', 'utf8').trim();
  expect(withZod.every((text) => text.includes(notice))).toBe(true);
  expect(textOf('README.md')).toMatch(/Stockfish is under the GPL/);
});

test.runIf(canMount())('on a full disk the bot lives, reads and says why it cannot write', async () => {
  const { env, discord, lichess } = await startClub();
  lichess.add('Knight', knight);
  lichess.add('Bishop', simulatedJson({ name: 'Bishop', rating: 1500 }, 40));
  const disk = await smallDisk();
  const options = { env: { ...env, TABIYA_DATA_DIR: disk.path }, wrapper: disk.wrapper };
  const bot = await startBot(options);
  await discord.run('repertoire', { username: 'Knight' });
  disk.fill();
  expect((await discord.run('repertoire', { username: 'Knight' })).words).toContain(
    "40 games used. The bot's disk is full",
  );
  for (const name of ['suggest', 'link'])
    expect((await discord.run(name, { username: 'Bishop' })).words).toMatch(/^The bot's disk is full/);
  expect(await bot.stop()).toBe(0);

  disk.fill();
  expect(await tabiya(['repertoire', 'Knight'], options)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('40 games used'),
  });
  expect(await tabiya(['repertoire', 'Bishop'], options)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^The bot's disk is full[^\n]*\n$/),
  });
  expect((await tabiya(['doctor'], options)).stdout).toMatch(/failed Database +The disk .* is full/);
  await startBot(options);
  expect((await discord.run('suggest', { username: 'Knight' })).words).toContain('40 games used');
});

test.runIf(existsSync('/dev/full'))('a log that cannot be written does not stop the bot', async () => {
  const { env, discord } = await startClub();
  launch(['start'], { env, wrapper: ['/bin/sh', '-c', 'exec "$@" 2>/dev/full', 'sh'] });
  await until(() => discord.registrations > 0);
  for (let i = 0; i < 3; i++) expect((await discord.run('help')).words).toContain('Start here');
});

test('damaged models do not cost the backup of the database', async () => {
  const cwd = dataFolder();
  damageModels(cwd);
  expect(await tabiya(['backup', 'copy'], { cwd })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('left out'),
  });
  expect(readdirSync(join(cwd, 'copy'))).toEqual(['tabiya.sqlite']);
});

test('Ctrl-C during a backup leaves no draft', async () => {
  const [cwd, target] = [tempDir(), tempDir()];
  const db = openDatabase(join(cwd, 'tabiya.sqlite'));
  db.exec('CREATE TABLE ballast (bytes BLOB); INSERT INTO ballast VALUES (zeroblob(150000000))').close();
  const backup = launch(['backup', join(target, 'copy')], { cwd });
  await until(() => readdirSync(target).length > 0);
  backup.child.kill('SIGINT');
  await backup.exited;
  expect(readdirSync(target)).toEqual([]);
});

test('after one start with the clock a year ahead, posts and syncs go on, and no week is posted twice', async () => {
  const { discord, lichess, start, enrol } = await startClub();
  lichess.add('Knight', knight);
  const first = await start(NOW_MS);
  await enrol('Knight', member(1));
  await discord.run('setup', {}, ADMIN);
  await first.stop();
  async function postAt(nowMs) {
    const { length } = discord.posts;
    const bot = await start(nowMs);
    await until(() => discord.posts.length > length && bot.stderr.includes('was posted'));
    await bot.stop();
  }
  await postAt(DUE_MS);
  await postAt(DUE_MS + 365 * DAY_MS);

  lichess.games.push({ ...knight[0], id: 'newgame1', createdAt: DUE_MS });
  const corrected = await start(DUE_MS + DAY_MS);
  expect((await discord.run('repertoire')).words).toMatch(/41 games used$/);
  await corrected.stop();
  expect([discord.posts.length, corrected.stderr]).toEqual([2, expect.stringContaining('lay in the future')]);
  await postAt(DUE_MS + 7 * DAY_MS);
});

test("a start waits once half of the day's logins are gone, and doctor says so", async () => {
  const { discord, env } = await startClub();
  discord.logins = { total: 1000, remaining: 400, reset_after: DAY_MS };
  expect((await tabiya(['doctor'], { env })).stdout).toMatch(/failed Discord.*a start waits 7 minutes/);
  const bot = launch(['start'], { env });
  await until(() => bot.stderr.includes('"delayMs":432000'));
  expect(discord.gateway.counts.identifies).toBe(0);
});

test("doctor names the portal's install setting if it adds the commands alone", async () => {
  const { discord, env } = await startClub();
  discord.application = { install_params: { scopes: ['applications.commands'] } };
  expect((await tabiya(['doctor'], { env })).stdout).toContain('Add the scope "bot" to Guild Install');
});

test('with two shards, servers on both are answered, kept and posted to, also after one resumes', async () => {
  const { discord, start, query } = await startClub();
  discord.shards = 2;
  discord.guilds = [0n, 1n].map((n) => guildWith(String(2n ** 58n + (n << 22n)), [String(2n ** 59n + n)]));
  const ids = discord.guilds.map(({ id }) => id);
  expect(ids.map((id) => discord.gateway.shardOf(id))).toEqual([0, 1]);
  const bot = await start(NOW_MS);
  for (const guild of ids) await discord.run('setup', {}, { ...ADMIN, guild });
  discord.gateway.drop(undefined, 1);
  expect((await discord.run('help', {}, { guild: ids[1] })).words).toContain('Start here');
  expect(discord.gateway.counts).toEqual({ identifies: 2, resumes: 1 });
  await bot.stop();
  await start(DUE_MS);
  await until(() => discord.posts.length === 2);
  expect(query('SELECT id FROM guilds ORDER BY id')).toEqual(ids);
});
