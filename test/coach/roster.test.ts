import { expect, test } from 'vitest';
import { simulateGames } from '../../src/app/model/simulate.js';
import { Roster } from '../../src/coach/player/roster.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { scalesOf } from '../../src/coach/player/scales.js';
import { forecasterOf } from '../../src/model/forecast/forecast.js';
import { NODE_COUNT, nodeLabel } from '../../src/model/openings/node.js';
import { openingCountsOf } from '../../src/model/players/playerGame.js';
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
  const summaries = [...rosterOf(own).summaries(1)];
  expect(summaries).toHaveLength(121);
  for (const summary of summaries.slice(0, 20)) {
    const { games } = sampleOf(summary.player, own, { maxGames: 300 });
    const repertoire = openingCountsOf(games);
    const chances = forecasterOf(model[pool]).chances(repertoire);
    const unplayed = range(NODE_COUNT).filter((node) => !repertoire.has(node));
    expect(summary).toEqual({
      player: summary.player,
      games: games.length,
      ...scalesOf(model, games),
      forecast: rankBy(unplayed, (node) => chances[node])
        .slice(0, 10)
        .map(nodeLabel),
    });
  }
});

test('a name counts once in any letter case, and a nameless side not at all', () => {
  const renamed = (name, i) => ({ ...games[i], players: { white: { name }, black: {} } });
  const roster = rosterOf(['Knight', 'KNIGHT', 'Bishop'].map(renamed));
  expect([...roster.summaries(1)]).toMatchObject([
    { player: 'Knight', games: 2 },
    { player: 'Bishop', games: 1 },
  ]);
  expect([...roster.summaries(2)]).toHaveLength(1);
});
