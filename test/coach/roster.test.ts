import { expect, test } from 'vitest';
import { simulateGames } from '../../src/app/simulate.js';
import { Roster } from '../../src/coach/roster.js';
import { sampleOf } from '../../src/coach/sample.js';
import { scalesOf } from '../../src/coach/scales.js';
import { forecasterOf } from '../../src/model/forecast/forecast.js';
import { NODE_COUNT, nodeLabel } from '../../src/model/node.js';
import { repertoireOf } from '../../src/model/outing.js';
import { range, rankBy } from '../../src/stats/group.js';
import { defaultModel } from '../support/games.js';

const model = defaultModel();
const games = simulateGames(model, { name: 'Knight', rating: 1500 }, 120);

function rosterOf(all) {
  const roster = new Roster(model);
  for (const game of all) roster.add(game);
  return roster;
}

test.each([
  ['online', games],
  ['board', games.map((game) => ({ ...game, speed: undefined }))],
])("a player's sums give what their %s games give", (pool, own) => {
  const glances = [...rosterOf(own).glances(1)];
  expect(glances).toHaveLength(121);
  for (const glance of glances.slice(0, 20)) {
    const { played } = sampleOf(glance.player, own, { maxGames: 300 });
    const repertoire = repertoireOf(played);
    const chances = forecasterOf(model[pool]).chances(repertoire);
    const unplayed = range(NODE_COUNT).filter((node) => !repertoire.has(node));
    expect(glance).toEqual({
      player: glance.player,
      games: played.length,
      ...scalesOf(model, played),
      forecast: rankBy(unplayed, (node) => chances[node])
        .slice(0, 10)
        .map(nodeLabel),
    });
  }
});

test('a name counts once in any letter case, and a nameless side not at all', () => {
  const renamed = (name) => ({ ...games[0], players: { white: { name }, black: {} } });
  const roster = rosterOf(['Knight', 'KNIGHT', 'Bishop'].map(renamed));
  expect([...roster.glances(1)]).toMatchObject([
    { player: 'Knight', games: 2 },
    { player: 'Bishop', games: 1 },
  ]);
  expect([...roster.glances(2)]).toHaveLength(1);
});
