import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { boardLinks } from '../../db/boards.js';
import { latestGames, saveGames } from '../../db/games.js';
import { guildOf } from '../../db/guilds.js';
import { openDatabase } from '../../db/open.js';
import { dueWeek } from '../../src/app/club/week.js';
import { gameFrom, problemOf, tempDir, tempFile } from '../support/games.js';

test('games come back whole after a restart, and sites do not mix', () => {
  const path = join(tempDir(), 'new', 'db');
  const game = gameFrom({
    clocks: [18_003, 18_003, 17_000, 16_000],
    analysis: [{ eval: 20 }, {}, { mate: 3 }],
  });
  const first = openDatabase(path);
  saveGames(first, [game, { ...game, site: 'chesscom', moves: [] }]);
  first.close();
  const db = openDatabase(path);
  expect(db.pragma('journal_mode', { simple: true })).toBe('wal');
  expect(latestGames(db, { site: 'lichess', id: 'rival' }, 10)).toEqual([game]);
  db.close();
});

test('a database from a newer release is refused', async () => {
  const path = join(tempDir(), 'db');
  openDatabase(path).exec('PRAGMA user_version = 999').close();
  expect(await problemOf(() => openDatabase(path))).toMatchObject({ kind: 'badDatabase', cause: 'newer' });
});

test('a file that is no database is left as it was', async () => {
  const path = tempFile('db', 'minutes of the annual meeting');
  expect(await problemOf(() => openDatabase(path))).toMatchObject({
    kind: 'badDatabase',
    cause: 'unreadable',
  });
  expect(readFileSync(path, 'utf8')).toBe('minutes of the annual meeting');
});

test('a database from before boards had settings opens whole', () => {
  const path = join(tempDir(), 'db');
  const old = new Sqlite(path);
  for (const file of ['001-start.sql', '002-evaluations.sql'])
    old.exec(readFileSync(join('db/migrations', file), 'utf8'));
  const postedMs = Date.UTC(2026, 1, 9, 9);
  old.exec(`PRAGMA user_version = 2;
    INSERT INTO links VALUES ('1', 'lichess', 'rooklift', 'RookLift');
    INSERT INTO board_members VALUES ('2', '1');
    INSERT INTO guilds VALUES ('2', '3', ${postedMs})`);
  old.close();
  const db = openDatabase(path);
  const guild = guildOf(db, '2');
  expect(guild).toMatchObject({ channelId: '3', weekday: 0, hour: 9, postedWeek: dueWeek(guild, postedMs) });
  expect(boardLinks(db, '2')).toMatchObject([{ name: 'RookLift', isProven: false }]);
  db.close();
});
