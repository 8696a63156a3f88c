import { expect, test } from 'vitest';
import { isClearExample } from '../../src/coach/club/class/classLesson.js';
import { HANGING_KNIGHT, mistakeAfter } from '../support/explained.js';

const TRAXLER = 'e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 Bc5 Nxf7 Bxf2+ Kf1 Qe7 Nxh8';
const PHILIDOR = ['e4 e5 Nf3 d6', 'a3 Nf6 Nc3 Be7', 'd4 exd4 Nxd4'];

test.each([
  ['a hanging knight', true, HANGING_KNIGHT],
  ['a missed break that loses 8 in 100', true, [...PHILIDOR, 90]],
  ['one that loses 5.5', false, [...PHILIDOR, 60]],
  ["the Traxler's main line, a rook down", false, [TRAXLER, 'd5 exd5 Nd4', 'Bb6 Nf7 d5', 120]],
])("%s may bear a student's name: %s", (_, isClear, lines) => {
  expect(isClearExample(mistakeAfter(...lines))).toBe(isClear);
});
