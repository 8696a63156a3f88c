import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SETTING_NAMES } from '../../src/app/runtime/settings.js';
import { ModelStore } from '../../src/model/refresh/store.js';
import { startClub } from '../support/club.js';
import { member } from '../support/discord.js';
import { fakeEngine } from '../support/engine.js';
import { defaultModel, SIMULATED_UNTIL_MS, simulatedJson, tempDir } from '../support/games.js';
import { serve } from '../support/http.js';
import { startBot, tabiya } from '../support/program.js';
import { until } from '../support/until.js';

const statesOf = (run) => Object.fromEntries(run.json().checks.map(({ name, state }) => [name, state]));

test('doctor passes a sound set-up, and prints the invite link', async () => {
  const { env } = await startClub();
  const { status, stdout } = await tabiya(['doctor'], { env: { ...env, STOCKFISH_PATH: fakeEngine().path } });
  expect([status, stdout.match(/^ok/gm).length]).toEqual([0, 7]);
  expect(stdout).toContain('client_id=100000000000000001&scope=bot+applications.commands&permissions=117760');
});

test('doctor names each thing that is wrong', async () => {
  const { env, cwd } = await startClub();
  writeFileSync(join(cwd, 'tabiya.sqlite'), 'minutes of the annual meeting');
  const wrong = {
    DISCORD_TOKEN: 'stale',
    LICHESS_TOKEN: 'stale',
    TABIYA_CONTACT: '',
    STOCKFISH_PATH: '/bin/false',
  };
  const run = await tabiya(['doctor', '--json', '--model', 'none'], { cwd, env: { ...env, ...wrong } });
  expect([run.status, statesOf(run)]).toEqual([
    1,
    {
      Discord: 'failed',
      Lichess: 'failed',
      'Chess.com': 'off',
      Engine: 'failed',
      Database: 'failed',
      Model: 'failed',
      Packages: 'ok',
    },
  ]);
  expect(run.stdout).toMatch(/Discord rejected DISCORD_TOKEN.*LICHESS_TOKEN.*STOCKFISH_PATH/);
});

test('a backup that is taken during a download restores links, games and the active model', async () => {
  const { discord, lichess, enrol, start, query, cwd, env } = await startClub();
  const startMs = SIMULATED_UNTIL_MS + 3_600_000;
  const level = { ...defaultModel().level, centre: 3000 };
  new ModelStore(cwd).record(
    { at: '2026-01-01T00:00:00Z', dump: 'none', bytes: 0, verdicts: [] },
    { ...defaultModel(), level },
  );
  for (const name of ['Knight', 'Bishop']) lichess.add(name, simulatedJson({ name, rating: 1500 }, 60));
  const bot = await start(startMs);
  await enrol('Knight', member(1));
  const before = [(await discord.run('repertoire')).words, (await discord.run('leaderboard')).words];
  lichess.gamesPerSecond = 10;
  const download = discord.run('repertoire', { username: 'Bishop' });
  await until(() => query('SELECT count(*) FROM games')[0] > 60);

  const copy = join(tempDir(), 'copy');
  expect((await tabiya(['backup', copy], { cwd })).status).toBe(0);
  expect(await tabiya(['backup', copy], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not empty'),
  });
  expect((await tabiya(['backup', 'other'])).stderr).toContain('holds no database');
  await download;
  await bot.stop();

  lichess.gamesPerSecond = Number.POSITIVE_INFINITY;
  await startBot({ cwd: copy, env, startMs });
  expect([(await discord.run('repertoire')).words, (await discord.run('leaderboard')).words]).toEqual(before);
  expect((await discord.run('repertoire', { username: 'Bishop' })).words).toContain('60 games used');
});

test('health and metrics are served on loopback, and every log line is JSON without a user in it', async () => {
  const { discord, start, cwd, env } = await startClub();
  const taken = await serve(() => {});
  const METRICS_PORT = new URL(taken.url).port;
  expect((await tabiya(['start'], { cwd, env: { ...env, METRICS_PORT } })).stderr).toMatch(
    /^Set METRICS_PORT to a port that is free/,
  );
  await taken.close();
  const bot = await start(undefined, { METRICS_PORT });
  await discord.run('help');
  await discord.run('repertoire');
  await until(() => bot.stderr.includes('notLinked'));
  expect(await (await fetch(`${taken.url}/health`)).json()).toEqual({ status: 'ok' });
  expect((await (await fetch(`${taken.url}/metrics`)).text()).split('\n')).toEqual(
    expect.arrayContaining([
      'tabiya_replies_total{command="help",outcome="ok"} 1',
      'tabiya_replies_total{command="repertoire",outcome="notLinked"} 1',
      'tabiya_site_queue{site="lichess"} 0',
      'tabiya_servers 1',
    ]),
  );
  expect(await bot.stop()).toBe(0);
  expect(
    bot.stderr
      .trim()
      .split('\n')
      .map((entry) => JSON.parse(entry).msg),
  ).toEqual(['ready', 'answered', 'answered', 'stopped']);
  expect(bot.stderr).not.toContain(member(1).user);
});

test('.env.example names every setting', () => {
  const named = readFileSync('.env.example', 'utf8').match(/(?<=^(# )?)[A-Z_]+(?==)/gm);
  expect(named.toSorted()).toEqual(SETTING_NAMES.toSorted());
});
