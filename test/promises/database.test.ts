import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fakeEngine } from '../support/engine.js';
import { recordedReleases, unpack } from './releases.js';
import { openStage, rowsIn } from './stage.js';

/** These may take any shape, so what they hold is checked by its effects, here and in the tests of the bot. */
const RESHAPED = ['evaluations', 'drills'];
/** The same, for a release with training.test.ts. A table belongs here only if emptying it fails a test there. */
const TRAINING = [
  ...['books', 'book_positions', 'studies', 'cards', 'rounds', 'goals', 'homework'],
  ...['week_plans', 'preps', 'deliberate_moves', 'students'],
];

/** A record may gain keys. */
function rowsOf(cwd, table, columns) {
  return rowsIn(cwd, `SELECT ${columns} FROM ${table} ORDER BY ${columns}`).map((row) =>
    'record' in row ? { ...row, record: JSON.parse(row.record) } : row,
  );
}

describe.each(recordedReleases())('the database of $name', ({ files, training, read }) => {
  const { nowMs, evaluated } = read('discord');
  let stage = null;

  beforeAll(async () => {
    stage = await openStage();
    stage.restoreSites(files);
  });
  afterAll(() => stage.close());

  const folders = training ? [files, training] : [files];
  const reshaped = training ? [...RESHAPED, ...TRAINING] : RESHAPED;

  test('opens with every row', async () => {
    const fresh = stage.scratch;
    // It migrates, and runs no job that would change a row.
    const open = (cwd, startMs) => stage.run(['doctor'], { cwd, startMs });
    await open(fresh, nowMs);
    const counts = {};
    for (const folder of folders) {
      const [released, opened] = [unpack(folder, stage.scratch), unpack(folder, stage.scratch)];
      await open(opened, folder === training ? read('training').nowMs : nowMs);
      expect(rowsIn(opened, 'PRAGMA user_version')).toEqual(rowsIn(fresh, 'PRAGMA user_version'));
      expect(rowsIn(opened, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);

      const tables = rowsIn(
        released,
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
      );
      for (const { name } of tables) {
        const columns = rowsIn(released, `PRAGMA table_info(${name})`).map((column) => column.name);
        const rows = rowsOf(released, name, columns);
        counts[name] = (counts[name] ?? 0) + rows.length;
        if (!reshaped.includes(name)) expect(rowsOf(opened, name, columns), name).toMatchObject(rows);
      }
    }
    for (const [name, count] of Object.entries(counts)) expect(count, name).toBeGreaterThan(0);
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
