import { expect, test } from 'vitest';
import { findCommunities } from '../../src/model/network/communities.js';
import { layOut } from '../../src/model/network/layout.js';
import { densities, edgesOf, validatedProjection } from '../../src/model/network/projection.js';
import { sum } from '../../src/stats/describe.js';
import { range } from '../../src/stats/group.js';
import { upperTail } from '../../src/stats/poissonBinomial.js';
import { seededRandom } from '../../src/stats/random.js';

function draw(players, openings, chanceOf) {
  const random = seededRandom(7);
  return range(players)
    .map(
      (player) =>
        new Map(range(openings).flatMap((node) => (random() < chanceOf(player, node) ? [[node, 1]] : []))),
    )
    .filter(({ size }) => size > 0);
}

const unrelated = draw(300, 60, (player, node) => 1 / (1 + 40 / ((1 + (player % 10)) * (1 + (node % 7)))));
const threeSchools = draw(300, 60, (player, node) => (player % 3 === Math.floor(node / 20) ? 0.5 : 0.05));

test.each([
  ['ordinary players', unrelated],
  ['an opening that everyone plays', unrelated.map((repertoire) => new Map([...repertoire, [99, 1]]))],
])('the BiCM reproduces both degrees to 1e-6: %s', (_, repertoires) => {
  const { bicm, ubiquities } = validatedProjection(repertoires);
  const classes = [...bicm.playersByDegree];
  const columns = ubiquities
    .filter((ubiquity) => ubiquity > 0)
    .map((ubiquity) => [ubiquity, bicm.chancesByUbiquity.get(ubiquity)]);
  for (const [ubiquity, chances] of columns)
    expect(sum(classes.map(([, count], i) => count * chances[i]))).toBeCloseTo(ubiquity, 6);
  for (const [i, [degree]] of classes.entries())
    expect(sum(columns.map(([, chances]) => chances[i]))).toBeCloseTo(degree, 6);
});

test('the tail is exact on a case that can be counted', () => {
  const groups = [
    { count: 2, chance: 0.5 },
    { count: 1, chance: 0.2 },
    { count: 1, chance: 1 },
  ];
  expect([1, 2, 3, 4, 5].map((successes) => upperTail(groups, successes))).toEqual(
    [1, 0.8, 0.35, 0.05, 0].map((tail) => expect.closeTo(tail, 10)),
  );
});

test('the computed tail matches networks sampled from the BiCM', () => {
  const { bicm, ubiquities } = validatedProjection(unrelated);
  const [a, b] = [ubiquities[6], ubiquities[3]].map((ubiquity) => bicm.chancesByUbiquity.get(ubiquity));
  const counts = [...bicm.playersByDegree.values()];
  const random = seededRandom(1);
  const sampled = range(10_000).map(() =>
    sum(counts.map((count, i) => range(count).filter(() => random() < a[i] && random() < b[i]).length)),
  );
  const groups = counts.map((count, i) => ({ count, chance: a[i] * b[i] }));
  for (const share of [0.5, 0.9, 0.99]) {
    const shared = sampled.toSorted((x, y) => x - y)[share * sampled.length];
    const tail = upperTail(groups, shared);
    const observed = sampled.filter((each) => each >= shared).length / sampled.length;
    expect(Math.abs(observed - tail)).toBeLessThan(4 * Math.sqrt((tail * (1 - tail)) / sampled.length));
  }
});

test('popularity and diversity alone make at most one link in a hundred', () => {
  expect(edgesOf(validatedProjection(unrelated).network).length).toBeLessThanOrEqual(0.01 * ((60 * 59) / 2));
});

test('planted schools come back as communities, whatever the seed', () => {
  const { network } = validatedProjection(threeSchools);
  for (const seed of [1, 2]) {
    const { communities, modularity } = findCommunities(network, seed);
    expect(communities.toSorted((a, b) => a[0] - b[0])).toEqual(
      [0, 20, 40].map((first) => range(20).map((i) => first + i)),
    );
    expect(modularity).toBeCloseTo(2 / 3, 1);
  }
});

test('the layout is the same every time, within the unit disc', () => {
  const { network } = validatedProjection(threeSchools);
  const places = layOut(network, range(20));
  expect(layOut(network, range(20))).toEqual(places);
  for (const [x, y] of places.values()) expect(Math.hypot(x, y)).toBeLessThan(1);
});

test('density is the share of neighbours played', () => {
  const network = [[1, 2, 3, 4], [0], [0], [0], [0], []];
  expect([0, 5].map((node) => densities(network, new Map([[1, 9]]))[node])).toEqual([0.25, 0]);
});
