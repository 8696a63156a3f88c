import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { accountOf } from '../../db/accounts.js';
import { latestGames } from '../../db/games.js';
import { openDatabase } from '../../db/open.js';
import { LichessClient } from '../../src/sites/lichess/client.js';
import { Lichess } from '../../src/sites/lichess/site.js';
import { Sync } from '../../src/sites/sync.js';
import { account, lichessJson, manyJson, problemOf, tempDir } from '../support/games.js';
import { startLichess } from '../support/lichess.js';
import { until } from '../support/until.js';

const PAUSE_MS = 300;

async function setUp(games, options = {}) {
  const site = await startLichess({ pauseMs: PAUSE_MS, token: 'lip_good' });
  site.add('RookLift', games);
  const db = openDatabase(join(tempDir(), 'db'));
  const client = new LichessClient({ url: site.url, pauseMs: PAUSE_MS, timeoutMs: 1000, ...options });
  let nowMs = 0;
  const syncer = new Sync(db, { lichess: new Lichess(client) }, () => nowMs);
  onTestFinished(async () => {
    await client.close();
    await site.close();
    db.close();
    expect(site.violations).toEqual([]);
  });
  const ask = (name = 'RookLift', depth = 300, priority = 'command') =>
    syncer.sync({ account: accountOf('lichess', name), depth, priority });
  const askLater = (depth = 300) => {
    nowMs += 3_600_000;
    return ask('RookLift', depth);
  };
  return {
    site,
    client,
    syncer,
    ask,
    askLater,
    stored: () => latestGames(db, accountOf('lichess', 'RookLift'), 1000).reverse(),
  };
}

const idsOf = (games) => games.map(({ id }) => id);

test('it says who it is, whatever the contact, and sends the token', async () => {
  const { site, ask } = await setUp(manyJson(1), { contact: 'curling-club@example.org', token: 'lip_good' });
  await ask();
  expect(site.requests[0].headers).toMatchObject({
    'user-agent': expect.stringMatching(/^Tabiya\/\d.*curling-club@example\.org/i),
    authorization: 'Bearer lip_good',
  });
});

test('unknown, closed and refused are told apart, though the export says 404 to all', async () => {
  const { site, ask } = await setUp([]);
  site.add('Retired', [], { disabled: true });
  expect((await problemOf(ask('Nobody'))).kind).toBe('unknownAccount');
  expect((await problemOf(ask('retired'))).kind).toBe('closedAccount');
  site.refusesExports = true;
  expect((await problemOf(ask())).kind).toBe('siteRefused');
});

test.each([[500], [503], ['hang'], ['html']])(
  '%s means unreachable, and the next try works',
  async (fault) => {
    const { site, ask, stored } = await setUp(manyJson(3));
    site.faults.push(fault);
    expect((await problemOf(ask())).kind).toBe('siteUnreachable');
    await ask();
    expect(stored()).toHaveLength(3);
  },
);

test('a bad token is named', async () => {
  const { ask } = await setUp([], { token: 'lip_stale' });
  expect((await problemOf(ask())).kind).toBe('siteTokenRejected');
});

test('a game that arrives twice is stored once', async () => {
  const [a, b] = manyJson(2);
  const { ask, stored } = await setUp([a, b, a]);
  await ask();
  expect(idsOf(stored())).toEqual([a.id, b.id]);
});

test('a later sync asks only for newer games, in milliseconds, with a max', async () => {
  const games = manyJson(8);
  const { site, ask, askLater, stored } = await setUp(games.slice(0, 5));
  await ask();
  await ask();
  site.games.push(...games.slice(5));
  await askLater();
  expect(site.exports().map(({ query }) => [query.since, query.max])).toEqual([
    [undefined, '300'],
    [String(games[4].createdAt), '300'],
    [undefined, '293'],
  ]);
  expect(idsOf(stored())).toEqual(idsOf(games));
});

test('a game that began before the cursor and ended after it is stored once, finished', async () => {
  const ongoing = { status: 'started', winner: undefined };
  const { site, ask, askLater, stored } = await setUp([
    lichessJson(ongoing, 0),
    lichessJson(ongoing, 1),
    lichessJson({}, 2),
  ]);
  await ask();
  site.games.splice(0, 2, lichessJson({ winner: 'black' }, 0));
  await askLater();
  expect(stored().map(({ id, result }) => [id, result])).toEqual([
    ['game0000', 'black'],
    ['game0002', 'white'],
  ]);
});

test.each([[false], [true]])(
  'a cut stream keeps its whole games and leaves no gap (quietly: %s)',
  async (quietly) => {
    const games = manyJson(12);
    const { site, askLater, stored } = await setUp(games.slice(0, 6));
    for (const storedAfterCut of [2, 8]) {
      site.faults.push({ cutAfter: 2, quietly });
      expect((await problemOf(askLater())).kind).toBe('siteUnreachable');
      expect(stored()).toHaveLength(storedAfterCut);
      await askLater();
      expect(idsOf(stored())).toEqual(idsOf(site.games));
      site.games.push(...games.slice(6));
    }
  },
);

test('a catch-up that ends early between two games leaves no gap', async () => {
  const games = manyJson(12);
  const { site, askLater, stored } = await setUp(games.slice(0, 4));
  await askLater();
  site.games.push(...games.slice(4));
  site.faults.push({ endAfter: 3 });
  await askLater();
  expect(idsOf(stored())).toEqual(idsOf(games));
});

test('a deeper request reaches back, across a hole that a busy week left', async () => {
  const games = manyJson(30);
  const { site, askLater, stored } = await setUp(games.slice(0, 10));
  await askLater(5);
  site.games.push(...games.slice(10));
  await askLater(5);
  expect(stored()).toHaveLength(10);
  await askLater(27);
  expect(idsOf(stored())).toEqual(idsOf(games.slice(3)));
});

test('after a 429 everyone waits out the pause, one at a time, commands first', async () => {
  const { site, ask } = await setUp([]);
  const names = ['Weekly1', 'Weekly2', 'Weekly3', 'Asker1', 'Asker2'];
  for (const [i, name] of names.entries())
    site.add(name, [lichessJson({ players: { white: account(name), black: {} } }, i)]);
  site.faults.push(undefined, 429);
  const outcomes = await Promise.allSettled(
    names.map((name) => ask(name, 300, name.startsWith('Weekly') ? 'background' : 'command')),
  );
  expect(outcomes.map(({ reason }) => reason?.problem.kind)).toEqual([
    undefined,
    undefined,
    undefined,
    'siteBusy',
    undefined,
  ]);
  expect(site.exports().map(({ path }) => path.split('/').at(-1))).toEqual([
    'Weekly1',
    'Asker1',
    'Asker2',
    'Weekly2',
    'Weekly3',
  ]);
});

test('two askers for one player cause one download', async () => {
  const { site, ask } = await setUp(manyJson(5));
  await Promise.all([ask('RookLift'), ask('rooklift')]);
  expect(site.requests).toHaveLength(1);
});

test('a command that joins a background sync takes it to the front', async () => {
  const { site, ask } = await setUp([]);
  const names = ['Weekly1', 'Weekly2', 'Weekly3'];
  for (const name of names) site.add(name);
  await Promise.all([...names.map((name) => ask(name, 300, 'background')), ask('Weekly3')]);
  expect(site.exports().map(({ path }) => path.split('/').at(-1))).toEqual(['Weekly1', 'Weekly3', 'Weekly2']);
});

test("bulk checks stop short of Lichess's 6,000 users in ten minutes, and leave room for a member", async () => {
  const { site, client } = await setUp([]);
  const ids = Array.from({ length: 300 }, (_, i) => `member${i}`);
  const outcomes = await Promise.allSettled(
    ids.slice(0, 30).map(() => client.barredAmong(ids, { priority: 'background' })),
  );
  expect([site.requests.length, outcomes.at(-1).reason.problem.kind]).toEqual([18, 'siteBusy']);
  expect((await client.profile('rooklift', { priority: 'command' })).name).toBe('RookLift');
});

test('a first export that ends early is completed by the next sync, and a short history is confirmed once', async () => {
  const games = manyJson(40);
  const { site, askLater, stored } = await setUp(games);
  site.faults.push({ endAfter: 3 });
  await askLater();
  expect(stored()).toHaveLength(3);
  await askLater();
  expect(idsOf(stored())).toEqual(idsOf(games));
  for (let i = 0; i < 3; i++) await askLater();
  expect(site.exports().filter(({ query }) => query.until)).toHaveLength(2);
});

test('an empty answer confirms nothing', async () => {
  const { site, askLater, stored } = await setUp(manyJson(9));
  site.faults.push({ endAfter: 3 }, undefined, { endAfter: 0 });
  for (let i = 0; i < 3; i++) await askLater();
  expect(stored()).toHaveLength(9);
});

test("four hundred mistyped names spend none of the day's profiles", async () => {
  const { ask } = await setUp([]);
  for (let i = 0; i < 400; i++) expect((await problemOf(ask(`Typo${i}`))).kind).toBe('unknownAccount');
});

test('a download goes on while anybody wants it, and ends with its last asker', async () => {
  const { site, syncer, ask, stored } = await setUp(manyJson(40));
  site.gamesPerSecond = 100;
  const leave = async (depth) => {
    const leaving = new AbortController();
    const before = stored().length;
    const asked = syncer.sync({
      account: accountOf('lichess', 'RookLift'),
      depth,
      priority: 'command',
      signal: leaving.signal,
    });
    await until(() => stored().length > before);
    leaving.abort(new Error('left'));
    await expect(asked).rejects.toThrow('left');
  };
  await Promise.all([leave(20), ask('RookLift', 20)]);
  expect([stored().length, site.exports().length]).toEqual([20, 1]);
  await leave(40);
  const { length } = stored();
  await ask('Nobody').catch(() => {});
  expect(stored()).toHaveLength(length);
  expect(length).toBeLessThan(40);
});
