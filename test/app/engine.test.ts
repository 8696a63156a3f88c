import { expect, onTestFinished, test } from 'vitest';
import { parseSettings } from '../../src/app/settings.js';
import { withVetting } from '../../src/app/vet.js';
import { boardAfter } from '../../src/chess/fen.js';
import { replay } from '../../src/chess/replay.js';
import { Engine } from '../../src/engine/uci.js';
import { fakeEngine } from '../support/engine.js';
import { defaultModel, problemOf } from '../support/games.js';

const { moves } = replay(['e4', 'e5', 'Nf3']);

function start(path) {
  const engine = new Engine(path, 5000);
  onTestFinished(() => engine.close());
  return engine;
}

test("a score is from White's side, and a bound is not a score", async () => {
  const engine = start(fakeEngine().path);
  expect([
    await engine.evaluate(moves, 8, false),
    await engine.evaluate(moves.slice(0, 2), 8, false),
  ]).toEqual([-30, 20]);
});

test('an engine that dies is started again for the same search', async () => {
  const fake = fakeEngine();
  fake.tell('die');
  expect(await start(fake.path).evaluate(moves, 8, false)).toBe(-30);
  expect(fake.searches()).toHaveLength(2);
});

test('an engine that hangs costs one time-out, and the next search has a new one', async () => {
  const fake = fakeEngine();
  const engine = start(fake.path);
  fake.tell('hang');
  expect((await problemOf(engine.evaluate(moves, 8, false))).kind).toBe('engineFailed');
  expect(await engine.evaluate(moves, 8, false)).toBe(-30);
  expect(fake.searches()).toHaveLength(2);
});

test('a program that cannot start is named', async () => {
  expect(await problemOf(start('/nonexistent').evaluate(moves, 8, false))).toEqual({
    kind: 'engineFailed',
    path: '/nonexistent',
  });
});

test('only positions without a verdict are vetted, and none without an engine', async () => {
  const { keys, centipawns } = defaultModel().vetting;
  const model = { ...defaultModel(), vetting: { keys: keys.slice(3), centipawns: centipawns.slice(3) } };
  const fake = fakeEngine();
  const vet = (STOCKFISH_PATH) => withVetting(parseSettings({ STOCKFISH_PATH }), model, () => {});
  expect((await vet('off')).vetting.keys).toHaveLength(keys.length - 3);
  expect((await vet(fake.path)).vetting.keys.toSorted()).toEqual(keys.toSorted());
  expect(fake.searches()).toEqual(new Array(3).fill('go depth 14'));
});

test('position keys are those that model files store', () => {
  expect(defaultModel().vetting.keys).toContain(boardAfter(moves).key());
  expect(boardAfter(moves).key()).toBe(6056454443727668);
});
