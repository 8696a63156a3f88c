import fc from 'fast-check';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { endOf, nextPly } from '../../src/chess/line.js';
import { pruned } from '../../src/coach/repertoire/book/book.js';
import { addMove } from '../../src/coach/repertoire/book/edit.js';

const optional = (...values) => fc.option(fc.constantFrom(...values), { nil: undefined });

/** Few choices among the last legal moves, so that lines meet, transpose and repeat. */
function lineFrom(choices) {
  const line = [];
  for (const choice of choices) {
    const moves = legalMoves(endOf(line));
    if (moves.length > 0) line.push(nextPly(line, moves.at(-1 - choice) ?? moves[0]));
  }
  return line;
}

export const randomLines = fc.array(fc.nat(2), { minLength: 1, maxLength: 7 }).map(lineFrom);

const steps = fc.record({
  choice: fc.nat(2),
  comment: optional('Good.', '[%eval 0.2]', '[%cal Ge2e4]', 'Ünï (x) 1-0\n\n[a "b"]', '1. e4; 5% $3 [#]'),
  nags: optional([1], [2], [4], [6, 14]),
  isOff: fc.nat(4).map((n) => n === 0),
});

export function randomBooks(colour, maxLines = 12) {
  const lines = fc.array(fc.array(steps, { minLength: 1, maxLength: 8 }), {
    minLength: 1,
    maxLength: maxLines,
  });
  return fc.tuple(lines, optional('Before any move.')).map(([all, preface]) => {
    const moves = new Map();
    for (const each of all)
      for (const { before, move, index } of lineFrom(each.map(({ choice }) => choice))) {
        const { comment, nags, isOff } = each[index];
        if (!moves.get(before.key())?.some((entry) => entry.move === move))
          addMove(moves, before.key(), { move, comment, nags, isOff });
      }
    return pruned({ colour, moves, preface });
  });
}
