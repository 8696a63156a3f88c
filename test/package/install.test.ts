import { exec, execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { tempDir } from '../support/games.js';
import { expectWorkingBot } from '../support/installed.js';
import { tabiya } from '../support/program.js';

const npm = (cwd, ...args) => promisify(execFile)('npm', args, { cwd, maxBuffer: 1e8 });

/** As docs/hosting.md gives them. */
const FLAGS = ['--global', '--allow-scripts=better-sqlite3,zstd-napi'];

async function tarball(...source) {
  const folder = tempDir();
  await npm('.', 'pack', '--pack-destination', folder, ...source);
  return [join(folder, readdirSync(folder)[0])];
}

test.each([
  ['a clone', []],
  ['a git URL', ['--allow-git=all', `git+${pathToFileURL(process.cwd())}`]],
])('the tarball of %s installs, and runs from any folder', async (_, source) => {
  const home = tempDir();
  await npm(home, 'install', '--prefix', home, ...FLAGS, ...(await tarball(...source)));
  const main = join(home, 'bin', 'tabiya');
  const files = () => readdirSync(join(home, 'lib', 'node_modules', 'tabiya'), { recursive: true });
  const installed = files();
  expect(installed.filter((name) => /^(src|test|\.env$)/.test(name))).toEqual([]);

  expect(await tabiya(['demo', '--out', 'pictures'], { main })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('/leaderboard'),
  });
  await expectWorkingBot(main);
  expect(files()).toEqual(installed);
});

test('after an install that ran no scripts, the advice that is printed mends it', async () => {
  const home = tempDir();
  await npm(home, 'install', '--prefix', home, '--global', '--ignore-scripts', ...(await tarball()));
  const main = join(home, 'bin', 'tabiya');
  for (const name of ['better-sqlite3', 'zstd-napi']) {
    const { stdout } = await tabiya(['doctor'], { main });
    const [advice] = new RegExp(`npm run install --prefix "[^"]+${name}"`).exec(stdout);
    await promisify(exec)(advice, { cwd: tempDir(), maxBuffer: 1e8 });
  }
  await expectWorkingBot(main);
});
