import { describe, expect, test } from 'vitest';
import { hasShape, SHAPES } from '../../src/coach/explain/shapes.js';
import {
  ELEPHANT_TRAP,
  expectConfirmed,
  expectTold,
  explained,
  HANGING_KNIGHT,
  kindsOf,
  LOOSE_PAWN,
  PINNED_QUEEN,
  pliesAfter,
  praised,
  QUEEN_FORK,
} from '../support/explained.js';

describe('material', () => {
  test.each([
    ['loses the queen', 'e4 e5 d4 exd4 Qxd4 Nc6', 'Nc3 Nxd4 Bd3 d6', 'Qe3 Nf6 Nc3', 590],
    ['loses a knight', ...HANGING_KNIGHT],
    ['loses a pawn', ...LOOSE_PAWN],
    ['does not meet the attack on e5', ...LOOSE_PAWN],
    ['loses a knight for a pawn', 'e4 e5 Nf3 Nc6', 'Nxe5 Nxe5 d4 Nc6', 'Bb5 a6 Ba4', 300],
    ['allows mate', 'f3 e5', 'g4 Qh4#', 'Nc3 d5 e4', 9999],
    ['misses a mate', 'e4 e5 Bc4 Nc6 Qh5 Nf6', 'Nf3 Nxh5 d3', 'Qxf7#', 9999],
    ['misses a chance to win a pawn', 'e4 e5 Nf3 Bc5', 'Bc4 d6 c3', 'Nxe5 d6 Nf3 Nf6', 130],
    ['fails to take back', 'e4 e5 Nf3 Nc6 Bb5 a6 Bxc6', 'Nf6 Ba4 b5', 'dxc6 O-O f6', 450],
    [
      'wins nothing',
      'e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6',
      'Nxe5 Qd4 Nf3 Qxe4+ Qe2 Qxe2+ Kxe2 Bf5 d3',
      'O-O f6 d4',
      70,
    ],
  ])('%s: %s', (words, ...lines) => expectTold(words, explained(...lines)));

  test('a promotion is not told as the capture of a queen', () => {
    const { why } = explained(
      'e4 e5 Nf3 Nc6 d4 exd4 Bc4 Bb4+ c3 dxc3 Ng5',
      'Nh6 bxc3 Be7',
      'cxb2+ Nd2 bxa1=Q Nxf7 Qh4',
      900,
    );
    expect(why).toContain('win material, with a promotion');
  });

  test('nor is it told as the loss of one', () => {
    const { why } = explained('e4 d5 exd5 c6 dxc6 Nf6 cxb7', 'Nbd7 bxa8=Q e5 Nc3', 'Bxb7 Nf3 e6', 1200);
    expect(why).toContain('loses material, with a promotion');
  });

  test('a rook that is won along a pin is not called trapped', () => {
    const json = praised('d4 d5 e3 e6 Nf3 c6 Ne5 f6 Qh5+ g6', 'Nxg6 hxg6 Qxh8 Kf7 Bd3 Bg7 Qh7', 400);
    expect([json.why.includes('wins'), json.why.includes('traps')]).toEqual([true, false]);
  });

  test('the Elephant Trap is counted to the end of the exchange', () => {
    const json = explained(...ELEPHANT_TRAP);
    expectTold('loses a piece for a pawn', json);
    expect([json.line.at(-1), json.why]).toEqual(['Kxd8', expect.stringContaining('Kxd8')]);
  });

  test('4…dxe5 in the Philidor loses a pawn', () => {
    const json = explained(
      'e4 e5 Nf3 d6 d4 Nf6 dxe5',
      'dxe5 Qxd8+ Kxd8 Nxe5 Be6 Nc3 Bb4',
      'Nxe4 Qd5 Nc5 Bg5 Qd7',
      120,
    );
    expectTold('loses a pawn', json);
    expect(json.line.at(-1)).toBe('Nxe5');
  });

  test('a capture that the queen answers wins no pawn, but gains time', () => {
    const json = praised('e3 e5 d4 e4 c4 d5', 'cxd5 Qxd5 Nc3 Bb4 Bd2 Bxc3 Bxc3', 110);
    expectTold('Nc3 gains time', json);
    expect(json.why).not.toContain('wins');
  });

  test('an ignored mate is named before a lost pawn', () => {
    const json = explained('e4 e5 Bc4 Bc5 Qh5', 'Nf6 Qxf7#', 'Qe7 Nf3 d6', 9999);
    expectTold('threat of mate on f7', json);
    expect([kindsOf(json.claims), json.claims[0].threat.kind]).toEqual([['allowsMate'], 'mate']);
    expect(json.why).not.toContain('loses');
  });

  test('a fork that wins a rook is called a fork', () => {
    const json = explained(
      'd4 d5 Nc3 Nf6 Bf4 Nc6 Nb5',
      'a6 Nxc7+ Kd7 Nxa8 e6 e3',
      'e5 Bxe5 Nxe5 dxe5 Ne4',
      600,
    );
    expectTold('forks the king and the rook on a8', json);
    expect([json.claims[0].won[0], json.tactics]).toEqual(['rook', expect.arrayContaining(['fork'])]);
  });

  test.each([
    ['wins a pawn', 'e4 e5 Nf3 Bc5', 'Nxe5 d6 Nf3 Nf6', 150],
    ['is mate', 'f3 e5 g4', 'Qh4#', 9999],
    ['forces mate', 'e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1', 'Bxf7+ Ke7 Nd5#', 9999],
  ])('a good move %s', (words, ...line) => expectTold(words, praised(...line)));

  test.each([
    ['a line that ends in the middle of an exchange', 'e4 e5 Nf3 Nc6 Bb5', 'a6 Bxc6', 'Nf6 O-O', 400],
    ['a pawn that is won back', 'e4 e5 Nf3', 'Nf6 Nxe5 d6 Nf3 Nxe4 d4 d5', 'Nc6 Bb5 a6', 100],
    ['a piece that the eval does not miss', ...HANGING_KNIGHT.with(3, 70)],
    ['a pawn that the better move loses too', 'e4 e5 Nf3', 'h6 Nxe5 d6 Nf3', 'a6 Nxe5 d6 Nf3', 100],
    ['a pawn that the engine gives up later', 'e4 c5', 'h4 d5 d4 Nf6 c4 dxc4 Nf3 e6', 'Nf3 d6 d4', 110],
    ['a pawn that the better line is given later', 'd4 c5', 'Bf4 e6 e3', 'd5 Nf6 c4 b5 cxb5 a6 e3', 110],
  ])('%s is no material reason', (_, ...lines) => {
    const json = explained(...lines);
    expect([json.reason, json.claims.filter(({ won }) => won)]).toEqual([undefined, []]);
    expectConfirmed(json);
  });

  test('without a reason, the winning chances are told', () => {
    expectTold(
      'winning chances fall from 50% to',
      explained('e4 e5 Nf3', 'h6 Nxe5 d6 Nf3', 'a6 Nxe5 d6 Nf3', 100),
    );
  });
});

describe('tactics', () => {
  test.each([
    ['loosePiece', 'nothing defends the knight on g5', ...HANGING_KNIGHT],
    [
      'cheaperAttacker',
      'takes the knight on g5 with a pawn',
      'e4 e5 Nf3 Nc6 d3 h6',
      'Ng5 hxg5 Nc3 d6',
      'Be2 Nf6 O-O',
      450,
    ],
    [
      'tooFewDefenders',
      'e5 has too few defenders',
      'e4 e5 Nf3 Nc6 b3 a6 Bb2',
      'h6 Nxe5 Nxe5 Bxe5 d6 Bb2',
      'd6 d4 Nf6',
      130,
    ],
    ['fork', 'forks the king and the bishop on g5', ...QUEEN_FORK],
    ['pin', 'pins the queen to the king', ...PINNED_QUEEN],
    [
      'pinnedDefender',
      'the knight on c3 is pinned to the king',
      'd4 Nf6 c4 e6 Nc3 Bb4',
      'e4 Nxe4 Qc2 d5',
      'e3 O-O Bd3',
      130,
    ],
    [
      'brokenPin',
      'although the piece is pinned',
      ...ELEPHANT_TRAP.with(1, 'Nxd5 Nxd5 Bxd8 Bb4+ Qd2 Kxd8 Qxb4 Nxb4 Kd2 c6'),
    ],
    [
      'skewer',
      'skewers the queen and the rook on a8',
      'e4 d5 exd5 Qxd5 Be2 b6 d4',
      'e6 Bf3 Qd7 Bxa8 c6 Nf3',
      'Bb7 Nf3 e6',
      600,
    ],
    [
      'discoveredAttack',
      'discovered attack on the queen',
      'e4 e6 d4 d5 e5 c5 c3 Nc6 Nf3 Qb6 Bd3 cxd4 cxd4 Nxd4 Nxd4',
      'Qxd4 Bb5+ Bd7 Bxd7+ Kxd7 Qxd4 Ne7 O-O',
      'Bc5 Nf3 Ne7',
      700,
    ],
    [
      'discoveredCheck',
      'discovered check by the queen',
      'e4 e5 Nf3 Nf6 Nxe5 Nxe4 Qe2',
      'Nf6 Nc6+ Be7 Nxd8 Kxd8 d4 d5',
      'Qe7 Qxe4 d6 d4 dxe5 dxe5 Nc6',
      700,
    ],
    [
      'trappedPiece',
      'traps the bishop on b3',
      'e4 e5 Nf3 Nc6 Bb5 a6 Ba4 d6 d4 b5 Bb3 Nxd4 Nxd4 exd4 Qxd4 c5',
      'Qd1 c4 O-O cxb3 axb3 Nf6',
      'Qd5 Be6 Qc6+ Bd7 Qd5',
      250,
    ],
    [
      'inBetweenMove',
      'in-between move',
      'e4 e5 Nf3 Nc6 Bc4 d6 d4 Bg4 dxe5',
      'Bxf3 Bxf7+ Kxf7 Qxf3+ Nf6 exf6 Qxf6 Qb3+ Ke8 O-O',
      'Nxe5 Be2 Bxf3',
      200,
    ],
    [
      'attraction',
      'attracts the king to f7',
      'e4 d6 Nf3 Nd7 Bc4',
      'g6 Bxf7+ Kxf7 Ng5+ Ke8 Ne6 Ngf6 Nxd8 Kxd8 Nc3',
      'e6 d4 Ngf6',
      500,
    ],
    [
      'deflection',
      'deflects the king from guarding d8',
      'e4 c5 d4 cxd4 c3 dxc3 Nxc3 d6 Bc4 Nf6 e5',
      'dxe5 Bxf7+ Kxf7 Qxd8 Nc6 Qd1',
      'e6 exf6 Qxf6',
      700,
    ],
    [
      'removedDefender',
      'removes the defender of the pawn on e5',
      'e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1',
      'O-O Bxc6 dxc6 Nxe5 Re8 d3',
      'b5 Bb3 d6',
      130,
    ],
    [
      'chasedDefender',
      'chases off the defender of the pawn on e5',
      'e4 e5 Nf3 Nc6 b4 a6 a4',
      'h6 b5 Na5 Nxe5 d6 Nf3',
      'd6 b5 Na5',
      130,
    ],
    [
      'mateThreat',
      'threatens mate on f7',
      'e4 e5 Bc4 Nf6 d4 Nxe4 dxe5',
      'Bc5 Qd5 O-O Qxe4 d6 Nf3',
      'Nc5 Nf3 Be7',
      400,
    ],
    [
      'attackOnF7',
      'strikes at f7',
      'e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4 cxd4 Bb4+ Nc3 Nxe4 O-O Nxc3 bxc3 Bxc3 Qb3',
      'Bxa1 Bxf7+ Kf8 Bg5 Ne7 Rxa1 h6',
      'd5 Bxd5 O-O',
      400,
    ],
  ])('%s', (kind, words, ...lines) => {
    const json = explained(...lines);
    expectTold(words, json);
    expect(kindsOf(json.claims[0].tactics)).toContain(kind);
  });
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
