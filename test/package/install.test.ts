import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { expectPng, startClub } from '../support/club.js';
import { simulatedJson, tempDir } from '../support/games.js';
import { startBot, tabiya } from '../support/program.js';

const npm = (cwd, ...args) => promisify(execFile)('npm', args, { cwd, maxBuffer: 1e8 });

async function tarball() {
  const folder = tempDir();
  await npm('.', 'pack', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

test.each([
  ['the tarball', tarball],
  ['a git URL', () => `git+${pathToFileURL(process.cwd())}`],
])('%s installs in an empty folder, and runs from any other', async (_, source) => {
  const home = tempDir();
  writeFileSync(join(home, 'package.json'), '{}');
  await npm(home, 'install', await source());
  const main = join(home, 'node_modules', '.bin', 'tabiya');
  const files = () => readdirSync(join(home, 'node_modules', 'tabiya'), { recursive: true });
  const installed = files();
  expect(installed.filter((name) => /^(src|test|\.env$)/.test(name))).toEqual([]);

  expect(await tabiya(['demo', '--out', 'pictures'], { main })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('/leaderboard'),
  });
  const { discord, lichess, cwd, env } = await startClub();
  lichess.add('Knight', simulatedJson({ name: 'Knight', rating: 1500 }, 30));
  const bot = await startBot({ main, cwd, env });
  expectPng((await discord.run('repertoire', { username: 'Knight' })).files[0]);
  expect((await discord.press(await discord.run('help'), 'Privacy')).files).toHaveLength(1);
  expect([await bot.stop(), files()]).toEqual([0, installed]);
});
