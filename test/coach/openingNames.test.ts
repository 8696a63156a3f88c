import { expect, test } from 'vitest';
import { classify } from '../../src/chess/replay.js';
import { resolveOpening } from '../../src/coach/explorer/lookup.js';
import { OTHER_NAMES } from '../../src/coach/explorer/otherNames.js';
import { defaultModel } from '../support/games.js';

const resolved = (typed) => resolveOpening(defaultModel(), typed);
const nameFor = (typed) => classify(resolved(typed).moves).name;

test('each of 80 other names or more opens its opening', () => {
  const pairs = Object.entries(OTHER_NAMES).flatMap(([name, others]) => others.map((other) => [other, name]));
  expect(pairs.length).toBeGreaterThanOrEqual(80);
  expect(pairs.map(([other]) => [other, nameFor(other)])).toEqual(pairs);
});

test('every full name opens itself', () => {
  const others = Object.values(OTHER_NAMES).flat();
  const names = defaultModel()
    .theory.lines.slice(0, 400)
    .map(({ name }) => name);
  expect(names.filter((name) => !others.includes(name) && nameFor(name) !== name)).toEqual([]);
});

test.each([
  ['the Spanish Game', 'Ruy Lopez'],
  ['Russian Defence', "Petrov's Defense"],
  ["Petroff's Defence", "Petrov's Defense"],
  ["Alekhine's Defence", 'Alekhine Defense'],
  ['Fried Liver Attack', 'Italian Game: Two Knights Defense, Fried Liver Attack'],
  ['Anti-Fried Liver', 'Italian Game: Anti-Fried Liver Defense'],
  ['QGD exchange', "Queen's Gambit Declined: Exchange Variation"],
  ['KID Saemisch', "King's Indian Defense: Sämisch Variation"],
  ['Spanish Berlin', 'Ruy Lopez: Berlin Defense'],
  ['Four Knights Spanish', 'Four Knights Game: Spanish Variation'],
  ['Open Sicilian', 'Sicilian Defense: Open'],
  ['Dragon', 'Sicilian Defense: Dragon Variation'],
  ['Accelerated Dragon', 'Sicilian Defense: Accelerated Dragon'],
  ['Slav', 'Slav Defense'],
  ['Meran', 'Semi-Slav Defense: Meran Variation'],
  ['Benoni', 'Benoni Defense'],
  ['Advance Caro', 'Caro-Kann Defense: Advance Variation'],
  ['Stonewall Attack', "Queen's Pawn Game: Stonewall Attack"],
  ['Grand Prix', 'Sicilian Defense: Grand Prix Attack'],
  ['Winawer', 'French Defense: Winawer Variation'],
  ['Danish', 'Danish Gambit'],
])('"%s" is the %s', (typed, name) => {
  expect(nameFor(typed)).toBe(name);
});

test.each([
  ['Tarrasch', 'French Defense: Tarrasch Variation'],
  ['Stonewall', "Queen's Pawn Game: Stonewall Attack"],
  ["King's Indian", "King's Indian Attack"],
  ['Najdorf', undefined],
  ['QGD', undefined],
  ['Vienna Gambit', undefined],
  ['Ruy Lopez', undefined],
])('"%s" also offers %s', (typed, other) => {
  expect(resolved(typed).other?.name).toBe(other);
});
