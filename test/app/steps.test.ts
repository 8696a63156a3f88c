import { join } from 'node:path';
import { expect, test } from 'vitest';
import { accountOf } from '../../db/accounts.js';
import { saveGames } from '../../db/games.js';
import { openDatabase } from '../../db/open.js';
import { playedSince, storedSampleSteps } from '../../src/app/player/siteSample.js';
import { inSteps, turnToStart, yieldToEventLoop } from '../../src/app/runtime/eventLoop.js';
import { parseLine } from '../../src/chess/line.js';
import { searchOpenings } from '../../src/coach/explorer/lookup.js';
import { Evaluator } from '../../src/engine/evaluator.js';
import { storeInMemory } from '../../src/engine/store.js';
import { Engine } from '../../src/engine/uci.js';
import { range } from '../../src/stats/group.js';
import { fakeEngine } from '../support/engine.js';
import { defaultModel, EPOCH_MS, gameFrom, tempDir } from '../support/games.js';

test('other work runs between the steps of a long computation', async () => {
  let hasRun = false;
  setTimeout(() => {
    hasRun = true;
  });
  function* untilItHas() {
    while (!hasRun) yield;
    return 'done';
  }
  expect(await inSteps(untilItHas())).toBe('done');
});

test('other work runs while the engine is asked only for what it knows', async () => {
  const [{ after }] = parseLine('e4');
  const store = storeInMemory();
  store.set(after.key(), { centipawns: 0, depth: 8, engine: 'any', bestLine: [] });
  let hasRun = false;
  setImmediate(() => {
    hasRun = true;
  });
  await new Evaluator([new Engine(fakeEngine())], store, () => {}).evaluate([after, after], {
    depth: 8,
    priority: 'command',
  });
  expect(hasRun).toBe(true);
});

test.each([1, 7, 250])(
  'games are read a page at a time, and none is lost when %i begin at once',
  async (together) => {
    const db = openDatabase(join(tempDir(), 'db'));
    const games = range(450).map((i) => gameFrom({ createdAt: EPOCH_MS + Math.floor(i / together) }, i));
    saveGames(db, games);
    const accounts = [accountOf('lichess', 'RookLift')];
    const idsOf = (played) => played.map(({ game }) => game.id);
    expect(idsOf(playedSince(db, accounts, EPOCH_MS)).toSorted()).toEqual(games.map(({ id }) => id));
    const steps = () => storedSampleSteps(db, accounts, { maxGames: 420 });
    expect(new Set(idsOf((await inSteps(steps())).games)).size).toBe(420);
    expect([...steps()].length).toBeGreaterThanOrEqual(4);
    db.close();
  },
);

test('the longest name finds its opening, and a flood of words is compared with none', () => {
  const model = defaultModel();
  const [longest] = model.theory.lines.toSorted(
    (a, b) => b.name.split(/\W+/).length - a.name.split(/\W+/).length,
  );
  expect(searchOpenings(model, longest.name)[0].name).toBe(longest.name);
  expect(searchOpenings(model, 'a '.repeat(3000))).toEqual([]);
});

test('of a burst of work, only a part is under way at once, and all of it ends', async () => {
  const counts = { underWay: 0, most: 0, ended: 0 };
  await Promise.all(
    Array.from({ length: 60 }, async () => {
      await turnToStart();
      counts.most = Math.max(counts.most, ++counts.underWay);
      await yieldToEventLoop();
      await yieldToEventLoop();
      counts.underWay--;
      counts.ended++;
    }),
  );
  expect([counts.most <= 12, counts.ended]).toEqual([true, 60]);
});
