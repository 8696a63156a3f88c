import { expect, test } from 'vitest';
import { selectParts } from '../../src/model/refresh/selectParts.js';
import { defaultModel } from '../support/games.js';

const score = (id, value, players = 100) => ({
  id,
  what: id,
  players,
  entries: [{ by: 'model', value, low: value, high: value }],
});
const scoredModel = (model, scores) => ({
  model,
  evaluation: { method: 'held out', scores, adoption: {}, scatter: { eco: [], plies: [] } },
});

test('each part is swapped only if it does no worse, and on enough players', () => {
  const active = defaultModel();
  const candidate = {
    ...structuredClone(active),
    sources: [{ name: 'a dump' }],
    board: undefined,
    masters: undefined,
  };
  const [observed] = active.clock.groups;
  candidate.clock.groups = [{ ...observed, pace: { ...observed.pace, games: 999 } }];
  const { model, verdicts } = selectParts(
    scoredModel(active, [
      score('forecast.online.f1', 0.3),
      score('fitness.blitz', 0.5),
      score('level.error', 200),
      score('peers.moves', 2),
      score('plans.moves', 0.6),
      score('moves.surprise', 2.2),
    ]),
    scoredModel(candidate, [
      score('forecast.online.f1', 0.9, 29),
      score('fitness.blitz', 0.49),
      score('level.error', 190),
      score('peers.moves', 2),
      score('plans.moves', 0.61),
      score('moves.surprise', 2.21),
    ]),
    { groups: [observed] },
  );
  expect(Object.fromEntries(verdicts.map(({ part, outcome }) => [part, outcome]))).toEqual({
    forecast: 'too little data',
    fitness: 'worse',
    level: 'replaced',
    peers: 'replaced',
    clock: 'replaced',
    outcome: 'too little data',
    plans: 'replaced',
    moves: 'worse',
  });
  for (const part of ['online', 'fitness', 'board', 'masters', 'map', 'moves'])
    expect(model[part]).toBe(active[part]);
  for (const part of ['level', 'peers', 'plans']) expect(model[part]).toBe(candidate[part]);
  expect(model.clock.groups.map(({ pace }) => pace.games)).toEqual([
    999,
    ...active.clock.groups.slice(1).map(({ pace }) => pace.games),
  ]);
  expect(Object.keys(model.refreshed)).toEqual(['level', 'peers', 'clock', 'plans']);
  expect(model.evaluation.scores.filter(({ id }) => id.startsWith('level.'))).toEqual([
    score('level.error', 190),
  ]);
});
