import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fakeEngine } from '../support/engine.js';
import { recordedReleases, unpack } from './releases.js';
import { openStage, rowsIn } from './stage.js';

/** These may take any shape, so what they hold is checked by its effects, here and in discord.test.ts. */
const RESHAPED = ['evaluations', 'drills'];

/** A record may gain keys. */
function rowsOf(cwd, table, columns) {
  return rowsIn(cwd, `SELECT ${columns} FROM ${table} ORDER BY ${columns}`).map((row) =>
    'record' in row ? { ...row, record: JSON.parse(row.record) } : row,
  );
}

describe.each(recordedReleases())('the database of $name', ({ files, read }) => {
  const { nowMs, evaluated } = read('discord');
  let stage = null;

  beforeAll(async () => {
    stage = await openStage();
    stage.restoreSites(files);
  });
  afterAll(() => stage.close());

  test('opens with every row', async () => {
    const [released, opened, fresh] = [
      unpack(files, stage.scratch),
      unpack(files, stage.scratch),
      stage.scratch,
    ];
    // It migrates, and runs no job that would change a row.
    for (const cwd of [opened, fresh]) await stage.run(['doctor'], { cwd, startMs: nowMs });
    expect(rowsIn(opened, 'PRAGMA user_version')).toEqual(rowsIn(fresh, 'PRAGMA user_version'));
    expect(rowsIn(opened, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);

    const tables = rowsIn(
      released,
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
    );
    for (const { name } of tables) {
      const columns = rowsIn(released, `PRAGMA table_info(${name})`).map((column) => column.name);
      const rows = rowsOf(released, name, columns);
      expect(rows.length, name).toBeGreaterThan(0);
      if (!RESHAPED.includes(name)) expect(rowsOf(opened, name, columns), name).toMatchObject(rows);
    }
  });

  test('spares the engine the games that it has evaluated', async () => {
    const engine = fakeEngine();
    const options = {
      cwd: unpack(files, stage.scratch),
      startMs: nowMs,
      env: { STOCKFISH_PATH: engine.path },
    };
    const { status } = await stage.run(['timeprofile', evaluated, '--json'], options);
    expect([status, engine.searches().length]).toEqual([0, 0]);
  });
});
