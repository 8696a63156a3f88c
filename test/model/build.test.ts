import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardAfter } from '../../src/chess/fen.js';
import { makeUci } from '../../src/chess/move.js';
import { classify, replay } from '../../src/chess/replay.js';
import { fitModel } from '../../src/model/build/fit.js';
import { careers } from '../../src/model/corpus/careers.js';
import { DEFAULT_MODEL_PATH, readModel, writeModel } from '../../src/model/file.js';
import { modelSchema } from '../../src/model/model.js';
import { nodeEco, nodeOf } from '../../src/model/openings/node.js';
import { fitPeerTables } from '../../src/model/tree/fit.js';
import { EVERY_CELL, popularAmong } from '../../src/model/tree/peers.js';
import { moveTreeOf } from '../../src/model/tree/tree.js';
import { account, defaultModel, gameFrom, problemOf, tempDir, tempFile } from '../support/games.js';
import { corpusOf, simulatedPopulation } from '../support/population.js';

const population = simulatedPopulation(60, 24);

test('a model survives its file, names its sources and no player, and is the same every time', async () => {
  const dir = tempDir();
  const games = [...population, population[0], gameFrom({ variant: 'atomic' })];
  for (const name of ['a.json', 'b.json']) writeModel(join(dir, name), await fitModel(await corpusOf(games)));
  const text = readFileSync(join(dir, 'a.json'), 'utf8');
  expect(text === readFileSync(join(dir, 'b.json'), 'utf8')).toBe(true);
  expect(text).not.toMatch(/Member_|Simulated_/i);
  expect(readModel(join(dir, 'a.json')).sources).toMatchObject([
    { name: 'simulated', games: 1440, repeated: 1, skipped: { variant: 1 } },
  ]);
});

test('past the limit, fewer players are followed, each with all of their games', async () => {
  const table = (await corpusOf(population, 800)).games.table();
  expect(table.size).toBeLessThanOrEqual(800);
  const members = [...careers(table, 1)].filter(({ player }) => table.names[player].startsWith('Member'));
  expect(members.length).toBeGreaterThan(5);
  expect(new Set(members.map(({ playerGames }) => playerGames.length))).toEqual(new Set([24]));
});

test('the move tables merge transpositions, and score against rating expectation', async () => {
  const game = (moves, i) =>
    gameFrom({ moves, winner: 'black', players: { white: account(`w${i}`), black: account(`b${i}`) } });
  const games = [...new Array(6).fill('d4 d5 c4 e6'), 'c4 d5 d4 e6'].map(game);
  const tables = fitPeerTables((await corpusOf(games)).games.table(), { whiteEdge: 0, gapWeight: 1 });
  const [reply] = popularAmong(
    moveTreeOf({ peers: tables }).branchesAt(boardAfter(replay(['c4', 'd5', 'd4']).moves)),
    EVERY_CELL,
  );
  expect([makeUci(reply.move), reply.games, reply.tallies.at(-1)]).toEqual(['e7e6', 7, 35]);
});

test.each([
  ['newer', () => ({ format: 'tabiya-model', version: 99 })],
  ['invalid', () => ({ ...defaultModel(), fitness: { ...defaultModel().fitness, credit: [1] } })],
  ['invalid', () => ({ ...defaultModel(), peers: { ...defaultModel().peers, branches: [[0, 796]] } })],
])('a model that is %s is refused', async (cause, json) => {
  expect(await problemOf(() => readModel(tempFile('model', JSON.stringify(json()))))).toMatchObject({
    kind: 'badModel',
    cause,
  });
});

test('the shipped model is under 5 MB and makes chess sense', () => {
  const { map, codes, board } = modelSchema.parse(defaultModel());
  expect(statSync(DEFAULT_MODEL_PATH).size).toBeLessThan(5e6);
  const communityOf = (eco, colour) => map.communities[map.places[nodeOf(eco, colour)][2]].name;
  expect([communityOf('B90', 'black'), communityOf('C88', 'black'), communityOf('C88', 'white')]).toEqual([
    expect.stringMatching(/^Sicilian/),
    expect.stringMatching(/^1\. e4 e5/),
    '1. e4',
  ]);
  expect(board.network.neighbours[nodeOf('B18', 'black')]).toContain(nodeOf('B12', 'black'));
  for (const [node, code] of codes.entries()) if (code) expect(classify(code.moves).eco).toBe(nodeEco(node));
});
