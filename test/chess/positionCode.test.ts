import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFen } from '../../src/chess/fen.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { endOf, nextPly } from '../../src/chess/line.js';
import { makePositionCode, parsePositionCode } from '../../src/chess/positionCode.js';

const described = (ply) => ply && [makeFen(ply.before), ply.index, ply.san];

test('any position of a game comes back with its moves', () => {
  const property = fc.property(fc.array(fc.nat(), { maxLength: 120, size: 'max' }), (choices) => {
    const line = [];
    for (const choice of choices) {
      const moves = legalMoves(endOf(line));
      const ply = nextPly(line, moves[choice % moves.length]);
      if (legalMoves(ply.after).length > 0) line.push(ply);
    }
    const [played, better] = [0, -1].map((at) => nextPly(line, legalMoves(endOf(line)).at(at)));
    const moves = { previous: line.at(-1), played, better };
    const read = parsePositionCode(makePositionCode(moves));
    expect(Object.values(read).map(described)).toEqual(Object.values(moves).map(described));
  });
  fc.assert(property, { seed: 1 });
});

test('other bytes give nothing', () => {
  const property = fc.property(fc.uint8Array({ minLength: 33, maxLength: 35 }), (bytes) => {
    expect(parsePositionCode(Buffer.from(bytes).toString('base64url'))).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
});
