import { expect, test } from 'vitest';
import { namedPositions } from '../../src/chess/openingNames.js';
import { puzzlesUrl } from '../../src/view/links.js';

const keyIn = (url) => url?.replace('https://lichess.org/training/', '');

test.each([
  ['Vienna Gambit, with Max Lange Defense: Steinitz Gambit', 'Vienna_Gambit_with_Max_Lange_Defense'],
  ["Queen's Pawn, Mengarini Attack", 'Queens_Pawn_Mengarini_Attack'],
  ['London System, with Bd3', 'London_System'],
  ['', undefined],
])('the puzzles of "%s"', (name, key) => {
  expect(keyIn(puzzlesUrl(name))).toBe(key);
});

test('every name leads to a family that Lichess has, and is its own', () => {
  const names = namedPositions().map(([, { name }]) => name);
  // As scalachess makes a key.
  const keyOf = (name) =>
    name
      .normalize('NFD')
      .replace(/\s+/g, '_')
      .replace(/[^\w-]/g, '');
  const families = new Set(names.map((name) => keyOf(name.split(':')[0])));
  const isRight = (name, key) => families.has(key) && keyOf(name).startsWith(key);
  expect(names.length).toBeGreaterThan(3600);
  expect(names.filter((name) => !isRight(name, keyIn(puzzlesUrl(name))))).toEqual([]);
});
