import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { accountOf } from '../../db/accounts.js';
import { joinLeaderboard } from '../../db/leaderboards.js';
import { isBarred, linksOf, saveLink, saveStanding } from '../../db/links.js';
import { openDatabase } from '../../db/open.js';
import { addStudent } from '../../db/students.js';
import { checkStandings, refreshAccount } from '../../src/app/player/upkeep.js';
import { recheckProofs } from '../../src/jobs/upkeep.js';
import { ChesscomClient } from '../../src/sites/chesscom/client.js';
import { Chesscom } from '../../src/sites/chesscom/site.js';
import { Sync } from '../../src/sites/sync.js';
import { CONTACT, INTERNAL_ERROR, startChesscom } from '../support/chesscom.js';
import { tempDir } from '../support/games.js';

const on = (name) => accountOf('chesscom', name);

/** Each name is a member who has linked it, and has their code in its profile. */
async function setUp(...names) {
  const site = await startChesscom();
  const db = openDatabase(join(tempDir(), 'db'));
  const sites = { chesscom: new Chesscom(new ChesscomClient({ url: site.url, contact: CONTACT })) };
  onTestFinished(async () => {
    await Promise.all([sites.chesscom.close(), site.close()]);
    db.close();
    expect(site.violations).toEqual([]);
  });
  for (const name of names) {
    const proof = { code: `tabiya-${name}`, expiresAtMs: Date.now() + 60_000 };
    site.add(name, [], { location: proof.code });
    saveLink(db, { ...on(name), userId: name, isProven: false, proof });
  }
  const barred = () => names.filter((name) => isBarred(db, on(name)));
  return { site, db, barred, services: { db, sites, sync: new Sync(db, sites) } };
}

test("Chess.com's internal error changes nobody's standing, and holds up no other check", async () => {
  const names = ['ada', 'cheat', 'gone'];
  const { site, db, barred, services } = await setUp(...names);
  for (const name of names) joinLeaderboard(db, '1', name, 0);
  saveStanding(db, on('cheat'), true, 0);
  site.statuses.set('ada', INTERNAL_ERROR).set('cheat', INTERNAL_ERROR);
  site.accounts.delete('gone');
  const check = () => checkStandings(services, { site: 'chesscom', sinceMs: 1 });
  expect([await check(), await check(), barred()]).toEqual(['checked', 'noneLeft', ['cheat', 'gone']]);
});

test('an internal error in a sync bars nobody, and is not taken for an outage', async () => {
  const { site, barred, services } = await setUp('ada');
  site.statuses.set('/games/archives', INTERNAL_ERROR);
  expect([await refreshAccount(services, on('ada')), barred()]).toEqual([true, []]);
});

test('a student who was barred in error is cleared, though they are on no board', async () => {
  const { db, barred, services } = await setUp('ada');
  addStudent(db, '1', 'ada', 0, true);
  saveStanding(db, on('ada'), true, 0);
  await checkStandings(services, { site: 'chesscom', sinceMs: 1 });
  expect(barred()).toEqual([]);
});

test("an internal error for one profile does not keep the next one's proof waiting", async () => {
  const { site, db, services } = await setUp('ada', 'bob');
  site.statuses.set('ada', INTERNAL_ERROR);
  await recheckProofs(services, new AbortController().signal);
  expect(['ada', 'bob'].map((name) => linksOf(db, name)[0].isProven)).toEqual([false, true]);
});
