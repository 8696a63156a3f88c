import { expect, test } from 'vitest';
import { fitnessOf, standingOf } from '../../src/model/fitness/fitness.js';
import { nonHomogeneousMap, originalMap } from '../../src/model/fitness/maps.js';
import { NODE_COUNT, nodeOf } from '../../src/model/openings/node.js';
import { range } from '../../src/stats/group.js';
import { defaultModel } from '../support/games.js';

/** Player p plays openings 0 to p, and three of each kind exist. */
const nested = range(12).map((i) => new Map(range((i % 4) + 1).map((node) => [node, 1])));

const isRising = (values) => [...values].every((value, i) => i === 0 || value > values[i - 1]);

test.each([[nonHomogeneousMap], [originalMap]])('%o ranks nested repertoires', (map) => {
  const { fitness, complexity } = map(nested, 5);
  expect(isRising(fitness.slice(0, 4))).toBe(true);
  expect(isRising(complexity.slice(0, 4))).toBe(true);
  expect(complexity[4]).toBeNaN();
});

test("the non-homogeneous map ends at the paper's fixed point", () => {
  const { fitness, complexity } = nonHomogeneousMap(nested, 4);
  const simplicity = (node) =>
    1 + nested.reduce((total, row, p) => total + (row.has(node) ? 1 / row.size / fitness[p] : 0), 0);
  for (const node of range(4)) expect(complexity[node] * (simplicity(node) - 1)).toBeCloseTo(1, 3);
  for (const [p, row] of nested.entries()) {
    expect(
      [...row.keys()].reduce((total, node) => total + 1 / row.size / simplicity(node), 1e-6) / fitness[p],
    ).toBeCloseTo(1, 3);
  }
});

const repertoire = (games, ...codes) => new Map(codes.map((eco) => [nodeOf(eco, 'white'), games]));
const fitness = (games) => fitnessOf(defaultModel().fitness, games);
const COMMON = ['C50', 'B01', 'C00', 'B20', 'C44'];

test('the shipped model puts deep main lines above the commonest openings', () => {
  expect(fitness(repertoire(20, 'B90', 'C88', 'E97', 'D85')).value).toBeGreaterThan(70);
  expect(fitness(repertoire(20, 'C20', 'D00', 'B01', 'A00')).value).toBeLessThan(45);
});

test('fewer games give a wider interval, nearer the average', () => {
  const [few, many] = [1, 60].map((games) => fitness(repertoire(games, ...COMMON)));
  expect(Math.abs(few.value - 50)).toBeLessThan(Math.abs(many.value - 50));
  expect(few.interval[1] - few.interval[0]).toBeGreaterThan(3 * (many.interval[1] - many.interval[0]));
});

test('one game in any code moves 30 games by less than half their margin of error', () => {
  const base = repertoire(6, ...COMMON);
  const { value, interval } = fitness(base);
  const jumps = range(NODE_COUNT).map((node) =>
    Math.abs(fitness(new Map([...base, [node, 1 + (base.get(node) ?? 0)]])).value - value),
  );
  expect(Math.max(...jumps)).toBeLessThan((interval[1] - value) / 2);
});

test('the same repertoire ranks lower among stronger peers', () => {
  const percentile = (rating) =>
    standingOf(defaultModel().fitness, repertoire(20, 'C50', 'B22', 'C02', 'B12'), rating, 'blitz')
      .percentile;
  expect(percentile(1000)).toBeGreaterThan(percentile(2200) + 20);
});
