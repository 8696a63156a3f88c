import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { accountOf } from '../../db/accounts.js';
import { latestGames, saveGames } from '../../db/games.js';
import { linksOf, saveLink } from '../../db/links.js';
import { openDatabase } from '../../db/open.js';
import { moveSeconds } from '../../src/games/moveTimes.js';
import { chesscomId } from '../../src/games/pgn/tags.js';
import { ChesscomClient } from '../../src/sites/chesscom/client.js';
import { Chesscom } from '../../src/sites/chesscom/site.js';
import { Sync } from '../../src/sites/sync.js';
import { gameUrl } from '../../src/view/links.js';
import { CONTACT, chesscomJson, INTERNAL_ERROR, startChesscom } from '../support/chesscom.js';
import { account, lichessJson, manyJson, problemOf, read, tempDir } from '../support/games.js';

const PAUSE_MS = 200;
const inMonth = (month, count) => manyJson(count, { createdAt: Date.UTC(2026, month - 1, 10) });

async function setUp(options = {}) {
  const site = await startChesscom({ pauseMs: PAUSE_MS });
  site.add('RookLift', [...inMonth(1, 4), ...inMonth(2, 4), ...inMonth(3, 4)]);
  const db = openDatabase(join(tempDir(), 'db'));
  const clock = { nowMs: Date.UTC(2026, 2, 20) };
  const now = () => clock.nowMs;
  const chesscom = new Chesscom(
    new ChesscomClient({ url: site.url, contact: CONTACT, pauseMs: PAUSE_MS, ...options }),
    now,
  );
  const sync = new Sync(db, { chesscom }, now);
  onTestFinished(async () => {
    await Promise.all([chesscom.close(), site.close()]);
    db.close();
    expect(site.violations).toEqual([]);
  });
  /** An hour later; returns the requests that it took. */
  async function ask(depth = 300, name = 'RookLift') {
    clock.nowMs += 3_600_000;
    site.requests.length = 0;
    await sync.sync({ account: accountOf('chesscom', name), depth, priority: 'command' });
    return site.requests.map((request) => request.replace('rooklift/games/', ''));
  }
  return {
    site,
    db,
    chesscom,
    clock,
    ask,
    stored: () => latestGames(db, accountOf('chesscom', 'RookLift'), 99).length,
  };
}

test('months come newest first and only as far as needed; later, only unsettled ones, by their ETags', async () => {
  const { site, clock, ask, stored } = await setUp();
  expect(await ask(6)).toEqual(['archives 200', '2026/03 200', '2026/02 200']);
  expect(await ask(6)).toEqual(['archives 304', '2026/03 304']);
  site.add('RookLift', [...inMonth(3, 1), ...inMonth(4, 1)]);
  clock.nowMs = Date.UTC(2026, 3, 15);
  expect(await ask()).toEqual(['archives 200', '2026/04 200', '2026/03 200', '2026/01 200']);
  expect([await ask(), stored()]).toEqual([['archives 304', '2026/04 304'], 14]);
});

const FAULT = { kind: 'siteFault', site: 'chesscom' };

test('a month that is gone is never asked for again, and one that is missing is, and is named', async () => {
  const { site, ask, stored } = await setUp();
  site.statuses.set('/games/2026/03', 410).set('/games/2026/02', 404);
  expect(await problemOf(ask())).toEqual(FAULT);
  site.statuses.clear();
  expect([await ask(), stored()]).toEqual([['archives 304', '2026/02 200'], 8]);
});

test('a month with an internal error is named, keeps no other away, and comes later', async () => {
  const { site, ask, stored } = await setUp();
  site.statuses.set('/games/2026/02', INTERNAL_ERROR);
  expect([await problemOf(ask()), stored()]).toEqual([FAULT, 8]);
  site.statuses.clear();
  expect([await ask(), stored()]).toEqual([['archives 304', '2026/03 304', '2026/02 200'], 12]);
});

test('when every month fails, only three are tried', async () => {
  const { site, ask } = await setUp();
  site.add('RookLift', [...inMonth(4, 1), ...inMonth(5, 1)]);
  for (const each of [1, 2, 3, 4, 5]) site.statuses.set(`/games/2026/0${each}`, INTERNAL_ERROR);
  expect([await problemOf(ask()), site.requests.length]).toEqual([FAULT, 4]);
});

test.each([
  ['an internal error', 'siteFault', INTERNAL_ERROR],
  ['another complaint', 'siteFault', { status: 404, body: '{"code":3024,"message":"Try later."}' }],
  ["a proxy's page", 'siteUnreachable', { status: 404, body: '<html>404 Not Found</html>' }],
  ['no body', 'unknownAccount', 404],
])('a 404 with %s, for a profile or its list of months, is %s', async (_, kind, answer) => {
  const { site, chesscom, ask } = await setUp();
  site.statuses.set('', answer).set('/games/archives', answer);
  expect((await problemOf(chesscom.profile('RookLift', { priority: 'command' }))).kind).toBe(kind);
  expect((await problemOf(ask())).kind).toBe(kind);
  site.statuses.clear();
  expect(await ask()).toHaveLength(4);
});

test.each([
  [429, 'siteBusy'],
  [500, 'siteUnreachable'],
  [403, 'siteRefused'],
  [{ cutAt: 0.6 }, 'siteUnreachable'],
])('after %j in a month, the next try completes it', async (fault, kind) => {
  const { site, ask, stored } = await setUp();
  site.faults.push(undefined, fault);
  expect(await problemOf(ask())).toEqual({ kind, site: 'chesscom' });
  await ask();
  expect(stored()).toBe(12);
});

test('without a contact, nothing is sent', async () => {
  const { site, ask } = await setUp({ contact: undefined });
  expect([(await problemOf(ask())).kind, site.requests]).toEqual(['siteRefused', []]);
});

test('a changed name is followed on our own host, remembered, and carried into links', async () => {
  const { site, db, ask, stored } = await setUp();
  site.renames.set('oldname', 'RookLift');
  saveLink(db, { ...accountOf('chesscom', 'OldName'), userId: '1', isProven: true });
  expect((await ask(300, 'OldName'))[0]).toBe('oldname/games/archives 301');
  expect((await ask(300, 'OldName')).join()).not.toContain('oldname');
  expect([stored(), linksOf(db, '1')]).toMatchObject([12, [{ id: 'rooklift', isProven: true }]]);
});

test('closed and unknown accounts are told apart, and both are barred', async () => {
  const { site, chesscom, ask } = await setUp();
  const ticket = { priority: 'command' };
  site.add('Cheat', [], { status: 'closed:fair_play_violations' });
  expect((await chesscom.profile('ROOKLIFT', ticket)).name).toBe('RookLift');
  expect((await problemOf(chesscom.profile('Cheat', ticket))).kind).toBe('closedAccount');
  expect((await problemOf(ask(300, 'Nobody'))).kind).toBe('unknownAccount');
  expect(await chesscom.barredAmong(['cheat', 'rooklift', 'nobody'], ticket)).toEqual(['cheat', 'nobody']);
});

const month = async (...games) => read(JSON.stringify({ games }), 50);

test.each([
  [['win', 'timeout'], 'white', 'flag'],
  [['abandoned', 'win'], 'black', 'left'],
  [['checkmated', 'win'], 'black', 'mate'],
  [['timevsinsufficient', 'timevsinsufficient'], 'draw', 'flag'],
  [['50move', '50move'], 'draw', 'draw'],
  [['win', 'newcode'], 'white', 'other'],
])('the result codes %j', async (codes, result, ending) => {
  expect(await month(chesscomJson(lichessJson(), 1, codes))).toMatchObject([{ result, ending }]);
});

test('first moves are timed and earn the increment; daily games have ids of their own and no times', async () => {
  const live = chesscomJson(lichessJson({ clocks: [17_650, 18_200, 17_000, 18_310] }), 7);
  const daily = {
    ...live,
    url: 'https://www.chess.com/game/daily/7',
    time_class: 'daily',
    time_control: '1/86400',
  };
  const games = await month(
    live,
    daily,
    { ...live, rules: 'bughouse', pgn: undefined },
    { ...live, initial_setup: '8/8/8/8/8/8/k7/7K w - - 0 1' },
  );
  expect(games.map((game) => game.flaw ?? [game.id, moveSeconds(game)])).toEqual([
    ['7', [5.5, 0, 8.5, 0.9]],
    ['d7', [null, null, null, null]],
    'variant',
    'custom start',
  ]);
});

const uuid = (start) => `${start}-4b1e-11ef-9c2d-6cfe544c0428`;
const UUIDS = ['7a3f09c1', '7b000000', '12345678', 'd4c0ffee'].map(uuid);

test.each([
  ['game/live/123?move=4', '123'],
  ['live/game/123', '123'],
  ['game/123', '123'],
  ['de/game/daily/123', 'd123'],
  ['analysis/game/live/123/review', '123'],
  ...UUIDS.map((id) => [`game/${id}`, id]),
  [`game/daily/${UUIDS[0].toUpperCase()}?tab=review`, UUIDS[0]],
  ['game/7a3f', undefined],
  ['game/12345678-4b1e', undefined],
  ['4-player-chess', undefined],
  ['game/computer/123', undefined],
])('the id in chess.com/%s', (path, id) => {
  expect(chesscomId(`https://www.chess.com/${path}`)).toBe(id);
});

test('games with UUIDs keep their own ids and addresses, as JSON and as PGN', async () => {
  const games = UUIDS.map((id) => chesscomJson(lichessJson(), id));
  for (const text of [JSON.stringify({ games }), games.map(({ pgn }) => pgn).join('\n')])
    expect((await read(text)).map((game) => gameUrl(game, 'white'))).toEqual(games.map(({ url }) => url));
});

test.each([
  ['replaced another', [null, '7', '12345678', UUIDS[3]]],
  ['has a digit for an id', [UUIDS[0], '7', UUIDS[2], UUIDS[3]]],
  ['has its address for an id', [...UUIDS.slice(0, 3), `https://www.chess.com/game/${UUIDS[3]}`]],
])('a stored game that %s is put right, and other accounts are not fetched again', async (_, oldIds) => {
  const { site, db, ask } = await setUp();
  const players = { white: account('Sara'), black: account('Tom') };
  const games = manyJson(4, { createdAt: Date.UTC(2026, 0, 10), players });
  site.add('Sara');
  site.accounts.get('sara').games.push(...games.map((game, i) => chesscomJson(game, UUIDS[i])));
  await ask();
  await ask(300, 'Sara');
  const saras = () => latestGames(db, accountOf('chesscom', 'Sara'), 99);
  const right = saras();
  db.exec("DELETE FROM games WHERE white_id = 'sara'");
  saveGames(
    db,
    right.map((game) => ({ ...game, id: oldIds[UUIDS.indexOf(game.id)] })).filter(({ id }) => id),
  );

  db.exec(readFileSync('db/migrations/013-chesscom-uuids.sql', 'utf8'));
  await ask(300, 'Sara');
  expect([right.length, saras()]).toEqual([4, right]);
  expect(await ask()).toEqual(['archives 304', '2026/03 304']);
});
