import { expect, test } from 'vitest';
import { parseLine } from '../../src/chess/line.js';
import { reasonFor } from '../../src/coach/explain/reason.js';
import { hasShape, SHAPES } from '../../src/coach/explain/shapes.js';
import { mistakeJson } from '../../src/view/json/mistakes.js';
import { faultInReason } from '../support/reasons.js';

function pliesAfter(moves, sans) {
  const all = `${moves} ${sans}`;
  expect(parseLine(all)).toHaveLength(all.split(' ').length);
  return parseLine(all).slice(moves.split(' ').length);
}

/** As if the engine had given these two lines, and scored the first that many centipawns lower. */
function explained(moves, playedLine, betterLine, centipawns) {
  const line = parseLine(moves);
  const engineLines = {
    previous: line.at(-1),
    played: pliesAfter(moves, playedLine),
    better: pliesAfter(moves, betterLine),
  };
  const judgement = { verdict: 'mistake', before: 0, after: -centipawns };
  const reason = reasonFor(engineLines, judgement);
  return mistakeJson({
    line,
    played: engineLines.played[0],
    better: engineLines.better[0],
    judgement,
    engineLines,
    reason,
  });
}

const HANGING_KNIGHT = ['e4 e5 Nf3 Nc6 Bc4 Bc5', 'Ng5 Qxg5 O-O d6', 'c3 Nf6 d3 d6', 450];

test.each([
  ['4. Nc3 loses a queen: 4…Nxd4.', 'e4 e5 d4 exd4 Qxd4 Nc6', 'Nc3 Nxd4 Bd3 d6', 'Qe3 Nf6 Nc3', 590],
  ['4. Ng5 loses a knight: 4…Qxg5. Nothing defends the knight on g5. White', ...HANGING_KNIGHT],
  [
    '3…Nf6 allows mate: 4. Qxf7#. Qxf7# was already threatened.',
    'e4 e5 Bc4 Nc6 Qh5',
    'Nf6 Qxf7#',
    'g6 Qf3 Nf6',
    9999,
  ],
  ['4. Nf3 misses a mate: 4. Qxf7#.', 'e4 e5 Bc4 Nc6 Qh5 Nf6', 'Nf3 Nxh5 d3', 'Qxf7#', 9999],
  [
    '2…Bc5 loses a pawn: 3. Nxe5. Nothing defends the pawn on e5. Nxe5 was already threatened.',
    'e4 e5 Nf3',
    'Bc5 Nxe5 d6 Nf3',
    'Nc6 Bb5 a6',
    130,
  ],
  ['3. Bc4 misses a chance to win a pawn: 3. Nxe5.', 'e4 e5 Nf3 Bc5', 'Bc4 d6 c3', 'Nxe5 d6 Nf3 Nf6', 130],
  ['4…Nf6 fails to take back after 4. Bxc6.', 'e4 e5 Nf3 Nc6 Bb5 a6 Bxc6', 'Nf6 Ba4 b5', 'dxc6 O-O f6', 450],
  ['3. Nxe5 loses a knight for a pawn: 3…Nxe5.', 'e4 e5 Nf3 Nc6', 'Nxe5 Nxe5 d4 Nc6', 'Bb5 a6 Ba4', 300],
  [
    '3…Qa5+ forks the king and the bishop on g5.',
    'd4 c6 Bg5 d6',
    'e3 Qa5+ Nc3 Qxg5 Nf3 Qa5',
    'e4 Nf6 Nc3',
    450,
  ],
  [
    'After 4. Bb5, the queen on c6 is pinned to the king.',
    'e4 d5 exd5 Qxd5 Nc3',
    'Qc6 Bb5 Bd7 Bxc6 Nxc6 d4 e6',
    'Qa5 d4 Nf6',
    700,
  ],
  [
    '5…Nxd5 loses the right to castle: 6. Nxf7 Kxf7.',
    'e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5',
    'Nxd5 Nxf7 Kxf7 Qf3+ Ke6 Nc3',
    'Na5 Bb5+ c6 dxc6 bxc6 Be2',
    110,
  ],
])('%s', (words, ...lines) => {
  const mistake = explained(...lines);
  expect(mistake.why).toContain(words);
  expect(faultInReason(mistake)).toBeUndefined();
});

test.each([
  ['a line that ends in the middle of an exchange', 'e4 e5 Nf3 Nc6 Bb5', 'a6 Bxc6', 'Nf6 O-O', 400],
  ['a pawn that is won back', 'e4 e5 Nf3', 'Nf6 Nxe5 d6 Nf3 Nxe4 d4 d5', 'Nc6 Bb5 a6', 100],
  ['a piece that the eval does not miss', ...HANGING_KNIGHT.with(3, 70)],
  ['a pawn that the better move loses too', 'e4 e5 Nf3', 'h6 Nxe5 d6 Nf3', 'a6 Nxe5 d6 Nf3', 100],
])('%s is no reason', (_, ...lines) => {
  const { reason, why } = explained(...lines);
  expect([reason, why]).toEqual([
    undefined,
    expect.stringMatching(/^After .* winning chances fall from 50% to/),
  ]);
});

test('the replay notices a false reason', () => {
  const mistake = explained(...HANGING_KNIGHT);
  const faultWith = (change) => faultInReason({ ...mistake, reason: { ...mistake.reason, ...change } });
  expect([
    faultWith({ won: ['rook'] }),
    faultWith({ kind: 'allowsMate' }),
    faultWith({ line: ['Ng5', 'Nh6'] }),
  ]).toEqual(['the line wins 3', 'no mate', "it is not the engine's line"]);
});

test.each([
  ['forkTrick', 'e4 e5 Nf3 Nc6 Nc3 Nf6 Bc4', 'Nxe4 Nxe4 d5'],
  ['freeCapture', 'e4 e5 Nf3 Bc5', 'Nxe5'],
  ['pawnAttack', 'e4 e6 d4 Nf6', 'e5'],
  ['pawnBreak', 'e4 e5 Nf3 h6', 'd4'],
  ['fork', 'd4 c6 Bg5 d6 e3', 'Qa5+'],
])('%s is the shape after %s of %s', (shape, moves, best) => {
  expect(SHAPES.filter((each) => hasShape({ best: pliesAfter(moves, best) }, each))).toEqual([shape]);
});

test.each([
  ['e4 c5', 'h4 d5 d4 Nf6 c4 dxc4 Nf3 e6', 'Nf3 d6 d4'],
  ['d4 c5', 'Bf4 e6 e3', 'd5 Nf6 c4 b5 cxb5 a6 e3'],
])('a pawn that the engine gives up later is no reason: %s %s', (moves, played, better) => {
  expect(explained(moves, played, better, 110).reason).toBeUndefined();
});
