import { expect, test } from 'vitest';
import { exchangeValue } from '../../src/chess/exchange.js';
import { parseLine } from '../../src/chess/line.js';

test.each([
  ['a free pawn', 'e4 e5 Nf3 Bc5 Nxe5', 1],
  ['a defended pawn', 'e4 e5 Nf3 Nc6 Nxe5', -2],
  ['a pawn that is lost en passant', 'a4 e6 a5 Nc6 h3 a6 h4 Qe7 e3 Nd8 d3 c5 Nc3 b5', -1],
  ['a capture that promotes', 'e4 d5 exd5 c6 dxc6 Qd5 cxb7 Nd7 bxc8=Q+', 2],
])('the static exchange counts %s', (_, moves, pawns) => {
  const { before, move } = parseLine(moves).at(-1);
  expect(exchangeValue(before, move)).toBe(pawns);
});
