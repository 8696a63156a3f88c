import { expect, test } from 'vitest';
import { makeFen } from '../../src/chess/fen.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { parseLine } from '../../src/chess/line.js';
import { pathEnd, pathOf, plyAfter, wholeLine } from '../../src/chess/path.js';
import { makePathCode, parsePathCode } from '../../src/chess/pathCode.js';

test.each([1, 2, 3])('a long game keeps its position, its move numbers and its last moves (%i)', (seed) => {
  const plies = [];
  const path = pathOf(plies);
  for (
    let moves = legalMoves(pathEnd(path));
    plies.length < 200 && moves.length > 0;
    moves = legalMoves(pathEnd(path))
  ) {
    plies.push(plyAfter(path, moves[(seed * 7919 * (plies.length + 3) ** 2) % moves.length]));
    const code = makePathCode(path, 67);
    const held = parsePathCode(code);
    const placed = (some) => some.slice(-20).map(({ index, san }) => [index, san]);
    expect(code.length).toBeLessThanOrEqual(67);
    expect([makeFen(pathEnd(held)), placed(held.plies)]).toEqual([makeFen(pathEnd(path)), placed(plies)]);
    if (plies.length <= 70) expect(wholeLine(held)).toHaveLength(plies.length);
  }
  expect(plies.length).toBeGreaterThan(90);
});

test('a code that is no path is refused', () => {
  const mate = makePathCode(pathOf(parseLine('f3 e5 g4 Qh4#')), 67);
  expect(parsePathCode(mate).plies).toHaveLength(4);
  // 21 is a digit of 0 in the first position, which has twenty moves.
  for (const code of [Buffer.from([21]).toString('base64url'), 'AA.short', `AA.${'A'.repeat(38)}`])
    expect(parsePathCode(code)).toBeUndefined();
});
