import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { archivesOf, saveArchive } from '../../db/archives.js';
import { forgetUser } from '../../db/forget.js';
import { STORED_TIMES } from '../../db/futureTimes.js';
import { latestGames, saveGames } from '../../db/games.js';
import { guildOf } from '../../db/guilds.js';
import { leaderboardLinks } from '../../db/leaderboards.js';
import { openDatabase } from '../../db/open.js';
import { dueWeek } from '../../src/base/calendar.js';
import { account, gameFrom, problemOf, tempDir, tempFile } from '../support/games.js';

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
    cause: 'damaged',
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
  expect(leaderboardLinks(db, '2')).toMatchObject([{ name: 'RookLift', isProven: false }]);
  db.close();
});

function columnsOf(db) {
  return db
    .prepare(
      `SELECT tables.name AS "table", columns.name, columns.type
       FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
       WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%'`,
    )
    .all();
}

test("every column that could hold a person's id is emptied of it, and another's stays", () => {
  const db = openDatabase(join(tempDir(), 'db'));
  const columns = columnsOf(db);
  const personal = columns.filter(({ name }) => /user|member|owner|student|coach|_by$/.test(name));
  expect(personal.length).toBeGreaterThanOrEqual(6);
  // A student's id is that of their row in `students`, which is `n` here. The other rows referred to are not made.
  const isStudentId = ({ name }) => name === 'student_id';
  db.pragma('foreign_keys = OFF');
  for (const table of new Set(personal.map((column) => column.table))) {
    const own = columns.filter((column) => column.table === table);
    for (const [n, id] of ['leaver', 'stayer'].entries()) {
      const row = own.map((column) =>
        personal.includes(column) && !isStudentId(column) ? id : column.type === 'TEXT' ? `x${n}` : n,
      );
      db.prepare(`INSERT INTO ${table} VALUES (${own.map(() => '?')})`).run(row);
    }
  }
  db.pragma('foreign_keys = ON');
  forgetUser(db, 'leaver');
  for (const { table, name } of personal)
    expect(db.prepare(`SELECT ${name} FROM ${table} WHERE ${name} IS NOT NULL`).pluck().all(), table).toEqual(
      [isStudentId({ name }) ? 1 : 'stayer'],
    );
  db.close();
});

test("every time from this machine's clock is checked for lying in the future", () => {
  const db = openDatabase(join(tempDir(), 'db'));
  const times = columnsOf(db).filter(({ name }) => name.endsWith('_at') && name !== 'played_at');
  expect(STORED_TIMES.map(({ table, column }) => `${table}.${column}`).sort()).toEqual(
    times.map(({ table, name }) => `${table}.${name}`).sort(),
  );
  db.close();
});

test("Chess.com's computer games are corrected, and only months with an unrated game are fetched again", () => {
  const path = join(tempDir(), 'db');
  const db = openDatabase(path);
  const stored = (id, month, rated, opponent) => ({
    ...gameFrom({
      rated,
      clock: undefined,
      createdAt: Date.UTC(2025, month, 10),
      players: { white: account('Sara'), black: account(opponent) },
    }),
    site: 'chesscom',
    id,
  });
  saveGames(db, [
    stored('1', 0, true, 'Coach-Carter'),
    stored('2', 1, false, 'Coach-Mae'),
    stored('3', 2, false, 'Mittens'),
  ]);
  for (const month of ['2025/01', '2025/02', '2025/03'])
    saveArchive(db, 'sara', { month, etag: 'a', games: 1, fetchedAtMs: 5 });
  db.exec(readFileSync('db/migrations/011-computer-games.sql', 'utf8'));

  expect(archivesOf(db, 'sara').map(({ etag, fetchedAtMs }) => [etag, fetchedAtMs])).toEqual([
    [null, null],
    [null, null],
    ['a', 5],
  ]);
  expect(
    latestGames(db, { site: 'chesscom', id: 'sara' }, 9).map(({ players }) => players.black.kind),
  ).toEqual(['human', 'ai', 'human']);
  db.close();
});
