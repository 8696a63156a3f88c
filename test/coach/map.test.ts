import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simulateGames } from '../../src/app/model/simulate.js';
import { movesOf, openingNameOf, parseLine } from '../../src/chess/line.js';
import { familiarName } from '../../src/coach/openings/familiarNames.js';
import { neighbourhoodOf, playedOpenings } from '../../src/coach/openings/neighbourhood.js';
import { coachedPlayer } from '../../src/coach/player/coachedPlayer.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { compare } from '../../src/coach/prep/compare.js';
import { CELL, placeOnLattice } from '../../src/view/pictures/lattice.js';
import { neighbourhoodPicture } from '../../src/view/pictures/neighbourhood.js';
import { defaultModel } from '../support/games.js';
import { repertoireOf, scouted } from '../support/reports.js';

function simulated(name, rating, knowledge = {}, edit = (game) => game) {
  const games = simulateGames(defaultModel(), { name, rating }, 80).map(edit);
  return coachedPlayer(defaultModel(), sampleOf(name, games, { maxGames: 80 }), knowledge);
}

test.each([
  ['e4 e5 Nf3 Nc6 d4', 'Scotch'],
  ['e4 d5 exd5 Qxd5', 'Scandinavian'],
  ['e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3', 'Sicilian, Najdorf'],
  ['d4 d5 Bf4', 'London'],
  ['d4 e6', '1. d4 e6'],
  ['e3 e5', '1. e3'],
  ['e4 e5 Qh5', 'Other 1. e4 e5'],
])('%s is called "%s"', (sans, name) => {
  const line = parseLine(sans);
  expect(familiarName(openingNameOf(line), movesOf(line))).toBe(name);
});

test.each([1100, 1700, 2300])(
  'the map of a %i names every dot, marks the suggestions, and draws only real links',
  (rating) => {
    const player = simulated(`Simulated_${rating}`, rating);
    const report = repertoireOf(player);
    const { neighbours } = defaultModel().online.network;
    for (const colour of ['white', 'black']) {
      const { openings, links } = report.neighbourhood(colour);
      const { svg } = neighbourhoodPicture(report.player, colour, report.neighbourhood(colour));
      const words = svg.replace(/(<[^>]*>)+/g, ' ').replaceAll('&#39;', "'");
      for (const { name } of openings) expect(words).toContain(name);
      for (const [from, to] of links) expect(neighbours[openings[to].node]).toContain(openings[from].node);

      const played = playedOpenings(player.sample.games, colour).map(({ name }) => name);
      const unplayed = openings.filter(({ games }) => games === 0);
      expect(unplayed.length).toBeGreaterThan(0);
      expect(unplayed.filter(({ name }) => played.includes(name))).toEqual([]);
      const [first] = report.suggested.filter((each) => each.colour === colour);
      if (first) expect(openings.map(({ suggested }) => suggested)).toContain(first.line[first.branchPly]);
    }
  },
);

test('whatever the links, every dot has a cell of its own', () => {
  const dot = fc.integer({ min: 0, max: 11 });
  fc.assert(
    fc.property(fc.array(fc.tuple(dot, dot), { maxLength: 20 }), (links) => {
      const spots = placeOnLattice(12, links, 0);
      const isClear = (a, b) => Math.abs(a.x - b.x) >= CELL.width || Math.abs(a.y - b.y) >= CELL.height;
      return spots.every((a, i) => spots.slice(0, i).every((b) => isClear(a, b)));
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a comparison sets one player's White against the other's Black", () => {
  const [white, black] = [simulated('Simulated_a', 1500), simulated('Simulated_b', 1500)];
  const { ground, meetings } = compare(white, scouted(black)).preparation.white;
  const { openings } = ground;
  expect(openings[0].chance).toBeGreaterThanOrEqual(meetings.at(-1).chance);
  for (const [colour, player] of Object.entries({ white, black })) {
    const [{ name, games: played }] = playedOpenings(player.sample.games, colour);
    expect(openings.find((each) => each.name === name).shares[colour]).toBeCloseTo(played.length / 40);
  }
});

test('without a Lichess rating, the peers are chosen by level, and by strength once the games are scanned', () => {
  const onChesscom = (game) => ({ ...game, site: 'chesscom' });
  const peersWith = (scanEvals) => simulated('Simulated_c', 1500, { scanEvals }, onChesscom).peerGroup;
  const swinging = (most) => (key) => ({ centipawns: key % most, bestLine: [] });
  const [plain, careful, careless] = [undefined, swinging(60), swinging(600)].map(peersWith);
  expect([plain.basis, careful.basis]).toEqual(['level', 'strength']);
  expect(careful.rating).toBeGreaterThan(careless.rating + 500);
});

test('the Sicilian is not called unplayed for somebody who meets it with the Smith-Morra', () => {
  const morra = movesOf(parseLine('e4 c5 d4 cxd4 c3'));
  const asMorra = (game) =>
    /^B[2-9]/.test(game.opening.eco)
      ? { ...game, moves: morra, opening: { eco: 'B21', name: 'Sicilian Defense: Smith-Morra Gambit' } }
      : game;
  const names = [1100, 1200, 1300, 1400, 1500, 1600].flatMap((rating) => {
    const player = simulated(`Simulated_${rating}`, rating, {}, asMorra);
    const met = playedOpenings(player.sample.games, 'white').some(
      ({ name }) => name === 'Smith-Morra Gambit',
    );
    return met ? neighbourhoodOf(player, 'white', []).openings.map(({ name }) => name) : [];
  });
  expect(names).toContain('Smith-Morra Gambit');
  expect(names).not.toContain('Sicilian');
});
