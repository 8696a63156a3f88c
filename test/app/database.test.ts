import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { latestGames, saveGames } from '../../db/games.js';
import { openDatabase } from '../../db/open.js';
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
