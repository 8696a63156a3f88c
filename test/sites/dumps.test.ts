import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DumpClient } from '../../src/sites/lichess/dumps.js';
import { range } from '../../src/stats/group.js';
import { NEWEST_DUMP, startDumps } from '../support/dumps.js';
import { collect, pgn, problemOf, tempDir } from '../support/games.js';
import { zstdDump } from '../support/zstd.js';

const NAMES = range(300).map((i) => `Player${i}`);
const DUMP = zstdDump(NAMES.map((White) => pgn('1. e4 e5 2. Nf3 Nc6', { White })).join(''), 2000);

async function setUp() {
  const site = await startDumps(DUMP);
  const folder = join(tempDir(), 'downloads');
  const client = new DumpClient({ url: site.url, folder, retryMs: 5, timeoutMs: 1000 });
  onTestFinished(() => Promise.all([client.close(), site.close()]));
  const download = async (budget = Number.POSITIVE_INFINITY) =>
    (await collect(client.games(await client.newest(), budget))).map((game) => [
      game.players.white.name,
      game.moves.length,
    ]);
  return { site, folder, client, download };
}

const whole = (count) => NAMES.slice(0, count).map((name) => [name, 4]);

test('the newest dump is read from the configured host', async () => {
  const { client, download } = await setUp();
  expect(await client.newest()).toBe(NEWEST_DUMP);
  expect(await download()).toEqual(whole(300));
});

test('at the budget it stops, and drops the cut game', async () => {
  const { client, download } = await setUp();
  const games = await download(10_500);
  expect(client.bytesRead).toBe(10_500);
  expect(games.length).toBeGreaterThan(90);
  expect(games).toEqual(whole(Math.min(games.length, 120)));
});

test.each([[true], [false]])(
  'cuts, stalls and errors lose no game and double none (ranges honoured: %s)',
  async (honoursRanges) => {
    const { site, download } = await setUp();
    Object.assign(site, { honoursRanges, faults: [{ cutAfter: 3001 }, 503, { stallAfter: 7000 }] });
    expect(await download()).toEqual(whole(300));
    expect(site.ranges).toEqual([
      undefined,
      'bytes=3001-',
      'bytes=3001-',
      honoursRanges ? 'bytes=10001-' : 'bytes=7000-',
    ]);
  },
);

test('a server that stays down is given up on', async () => {
  const { site, download } = await setUp();
  site.faults = [{ cutAfter: 3000 }, ...new Array(9).fill(500)];
  expect(await problemOf(download())).toEqual({ kind: 'dumpFailed', cause: 'unreachable' });
});

test('a file that changes during the download is not spliced', async () => {
  const { site, download } = await setUp();
  site.faults = [{ stallAfter: 3000 }];
  const problem = problemOf(download());
  await vi.waitFor(() => expect(site.ranges).toHaveLength(1));
  site.tag = '"two"';
  expect(await problem).toEqual({ kind: 'dumpFailed', cause: 'changed' });
});

test.each([
  ['goes on where it stopped', '"one"', 'bytes=3000-'],
  ['starts again if the file has changed', '"two"', undefined],
])('a download that was given up %s, and leaves nothing on disk', async (_, tag, range) => {
  const { site, folder, download } = await setUp();
  site.faults = [{ cutAfter: 3000 }, ...new Array(5).fill(500)];
  await problemOf(download());
  Object.assign(site, { tag, ranges: [] });
  expect(await download()).toEqual(whole(300));
  expect([site.ranges, existsSync(folder)]).toEqual([[range], false]);
});
