import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { StoredEvals } from '../../db/evals.js';
import { openDatabase } from '../../db/open.js';
import { withVetting } from '../../src/app/model/vet.js';
import { defaultEngineCount } from '../../src/app/runtime/engine.js';
import { parseSettings } from '../../src/app/runtime/settings.js';
import { mateEval, SCAN_DEPTH } from '../../src/chess/evaluation.js';
import { makeFen } from '../../src/chess/fen.js';
import { endOf, parseLine } from '../../src/chess/line.js';
import { makeUci } from '../../src/chess/move.js';
import { Evaluator } from '../../src/engine/evaluator.js';
import { findEngine } from '../../src/engine/find.js';
import { storeInMemory } from '../../src/engine/store.js';
import { Engine } from '../../src/engine/uci.js';
import { range } from '../../src/stats/group.js';
import { fakeEngine } from '../support/engine.js';
import { defaultModel, problemOf, tempDir } from '../support/games.js';
import { until } from '../support/until.js';

const after = (sans) => endOf(parseLine(sans));
const BOARDS = parseLine('e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6').map((ply) => ply.after);
const placementOf = (board) => makeFen(board).split(' ')[0];

function start(program, timeoutMs = undefined) {
  const engine = new Engine(program, timeoutMs);
  onTestFinished(() => engine.close());
  return engine;
}

const evaluatorOf = (fake, store = storeInMemory()) =>
  new Evaluator([start(fake)], store, (failure) => expect.fail(failure));

test("a score is from White's side, a bound is not a score, and a line ends where it stops being legal", async () => {
  const engine = start(fakeEngine());
  const found = [await engine.search(BOARDS[0], 8, false), await engine.search(BOARDS[1], 8, false)];
  expect(found.map(({ centipawns, depth, bestLine }) => [centipawns, depth, bestLine.map(makeUci)])).toEqual([
    [-60, 8, []],
    [80, 8, ['a2a3', 'a7a6']],
  ]);
});

test("the npm package's engine gives a score, a best move and a line", async () => {
  const engine = start(findEngine('npm'), 60_000);
  const hanging = await engine.search(after('e4 e5 Nf3 Nc6 Bc4 Bc5 Ng5'), 10, true);
  expect([hanging.engine, makeUci(hanging.bestLine[0])]).toEqual([
    expect.stringMatching(/^Stockfish/),
    'd8g5',
  ]);
  expect([hanging.centipawns < -200, hanging.bestLine.length > 2]).toEqual([true, true]);
  expect(await engine.search(after('f3 e5 g4 Qh4#'), 10, true)).toMatchObject({
    centipawns: mateEval(-1),
    bestLine: [],
  });
});

test('there is an engine unless it is turned off', () => {
  expect([findEngine(undefined) !== undefined, findEngine('off')]).toEqual([true, undefined]);
});

test('an engine that dies is started again for the same search', async () => {
  const fake = fakeEngine();
  fake.tell('die');
  expect((await start(fake).search(BOARDS[0], 8, false)).centipawns).toBe(-60);
  expect(fake.searches()).toHaveLength(2);
});

test('an engine that hangs costs one time-out, and the next search has a new one', async () => {
  const fake = fakeEngine();
  const engine = start(fake, 5000);
  fake.tell('hang');
  expect((await problemOf(engine.search(BOARDS[0], 8, false))).kind).toBe('engineFailed');
  expect((await engine.search(BOARDS[0], 8, false)).centipawns).toBe(-60);
  expect(fake.searches()).toHaveLength(2);
});

test('a program that cannot start is named once, and then left alone', async () => {
  const failures = [];
  const evaluator = new Evaluator([start({ path: '/nonexistent' })], storeInMemory(), ({ problem }) =>
    failures.push(problem),
  );
  await Promise.all([1, 2].map(() => evaluator.evaluate(BOARDS, { depth: 8, priority: 'command' })));
  expect([evaluator.state, failures]).toEqual(['failed', [{ kind: 'engineFailed', path: '/nonexistent' }]]);
});

test('askers take turns, ahead of background work, and no position is searched twice', async () => {
  const fake = fakeEngine();
  const evaluator = evaluatorOf(fake);
  const ask = (indexes, priority) =>
    evaluator.evaluate(
      indexes.map((i) => BOARDS[i]),
      { depth: 8, priority },
    );
  await Promise.all([ask([0, 1, 2], 'background'), ask([3, 4, 0], 'command'), ask([5, 6, 7], 'command')]);
  expect(fake.searches()).toEqual(
    [0, 3, 5, 4, 6, 7, 1, 2].map((i) => `go depth 8 ${placementOf(BOARDS[i])}`),
  );
});

test('somebody who waits stops a long background search, which is then made again in full', async () => {
  const fake = fakeEngine();
  const evaluator = evaluatorOf(fake);
  fake.tell('hang');
  const background = evaluator.evaluate([BOARDS[0]], { depth: 14, priority: 'background' });
  await until(() => fake.searches().length === 1);
  await Promise.all([background, evaluator.evaluate([BOARDS[1]], { depth: 8, priority: 'command' })]);
  expect(fake.searches().map((search) => search.split(' ')[2])).toEqual(['14', '8', '14']);
  expect(evaluator.stored(BOARDS[0].key(), 14).centipawns).toBe(-60);
});

test('a second engine starts only when the first is busy', async () => {
  const [first, second] = [fakeEngine(), fakeEngine()];
  const evaluator = new Evaluator([start(first), start(second)], storeInMemory(), () => {});
  await evaluator.evaluate(BOARDS.slice(0, 3), { depth: 8, priority: 'command' });
  expect(second.searches()).toEqual([]);
  first.tell('hang');
  void evaluator.evaluate([BOARDS[3]], { depth: 8, priority: 'command' });
  await evaluator.evaluate(BOARDS.slice(4), { depth: 8, priority: 'command' });
  expect(second.searches()).toHaveLength(4);
});

test('the pool fits the cores and the memory', () => {
  const sizes = [
    [1, 1e9],
    [2, 8e9],
    [4, 8e9],
    [4, 2e9],
    [32, 64e9],
  ];
  expect(sizes.map(([cores, bytes]) => defaultEngineCount(cores, bytes))).toEqual([1, 1, 3, 2, 4]);
});

test('each depth is searched once, and a new engine judges afresh', async () => {
  const store = storeInMemory();
  const [old, next] = [fakeEngine(), fakeEngine()];
  const pair = BOARDS.slice(0, 2);
  const first = evaluatorOf(old, store);
  for (const depth of [8, 14, 8]) await first.evaluate(pair, { depth, priority: 'command' });
  expect(old.searches()).toHaveLength(4);

  const second = evaluatorOf(next, store);
  expect(second.lacking(pair, 14)).toEqual([]);
  await second.evaluate([BOARDS[2]], { depth: 14, priority: 'command' });
  expect([second.lacking(pair, 14), second.lacking(pair, 8)]).toEqual([pair, []]);
});

test('no search is begun after the budget', async () => {
  const fake = fakeEngine();
  // Starting the engine alone outlasts it.
  await evaluatorOf(fake).evaluate(BOARDS, { depth: 8, priority: 'command', budgetMs: 5 });
  expect(fake.searches()).toHaveLength(1);
});

test('the store keeps the newest evals of each depth, and a quick one beside a deep one', () => {
  const db = openDatabase(join(tempDir(), 'db'));
  const store = new StoredEvals(db, 100);
  const found = (depth) => ({ centipawns: depth, depth, engine: 'one', bestLine: [1804] });
  for (const position of [0, 299]) store.set(position, found(14));
  for (const position of range(300)) store.set(position, found(SCAN_DEPTH));
  expect([199, 200, 299].map((position) => store.get(position, SCAN_DEPTH))).toEqual([
    undefined,
    found(SCAN_DEPTH),
    found(SCAN_DEPTH),
  ]);
  expect([0, 299].map((position) => store.get(position, 14))).toEqual([found(14), found(14)]);
  db.close();
});

test('only positions without an eval are vetted, and none without an engine', async () => {
  const { keys, centipawns } = defaultModel().vetting;
  const model = { ...defaultModel(), vetting: { keys: keys.slice(3), centipawns: centipawns.slice(3) } };
  const fake = fakeEngine();
  const vet = (STOCKFISH_PATH) => withVetting(parseSettings({ STOCKFISH_PATH }), model, () => {});
  expect((await vet('off')).vetting.keys).toHaveLength(keys.length - 3);
  expect((await vet(fake.path)).vetting.keys.toSorted()).toEqual(keys.toSorted());
  expect(fake.searches()).toEqual(new Array(3).fill(expect.stringContaining('go depth 14')));
});

test('position keys are those that model files store', () => {
  expect(defaultModel().vetting.keys).toContain(BOARDS[2].key());
  expect(BOARDS[2].key()).toBe(6056454443727668);
});
