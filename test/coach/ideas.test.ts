import { describe, expect, test } from 'vitest';
import { parseLine } from '../../src/chess/line.js';
import { ideasOf } from '../../src/coach/explain/ideas/index.js';
import { expectTold, explained, kindsOf, pliesAfter, praised } from '../support/explained.js';

describe('what a good move does', () => {
  test.each([
    ['threatens', 'attacks the pawn on e5', 'e4 e5', 'Nf3'],
    ['threatens', 'threatens mate on f7', 'e4 e5 Bc4 Nc6', 'Qf3'],
    ['threatens', 'threatens a fork by Nxc7+', 'd4 d5 Nc3 Nf6 Bf4 Nc6', 'Nb5'],
    ['stopsThreat', 'stops the mate on f7', 'e4 e5 Bc4 Nc6 Qf3', 'Nf6'],
    ['defends', 'defends the pawn on e5', 'e4 e5 Nf3', 'Nc6'],
    ['escapes', 'moves the attacked bishop to safety', 'e4 e5 Nf3 Nc6 Bb5 a6', 'Ba4'],
    ['chases', 'attacks the bishop on b5', 'e4 e5 Nf3 Nc6 Bb5', 'a6'],
    ['gainsTime', 'gains time by attacking the queen', 'e4 d5 exd5 Qxd5', 'Nc3 Qa5'],
    ['blocksCheck', 'blocks the check', 'e4 c5 Nf3 d6 Bb5+', 'Bd7'],
    ['forkTrick', 'is the fork trick', 'e4 e5 Nf3 Nc6 Nc3 Nf6 Bc4', 'Nxe4 Nxe4 d5'],
    ['forks', 'forks the', 'e4 e5 Nf3 Nc6 Nc3 Nf6 Bc4 Nxe4 Nxe4', 'd5'],
    ['develops', 'develops the knight', 'd4 d5', 'Nf3'],
    ['fianchetto', 'long diagonal', 'd4 Nf6 c4 g6 Nc3', 'Bg7'],
    ['bishopBeforePawn', 'before a pawn on e3 shuts it in', 'd4 d5', 'Bf4 Nf6 e3'],
    ['freesBishop', 'frees the bishop on f8', 'd4 Nf6 c4', 'e6'],
    ['preparesFianchetto', 'prepares to put the bishop', 'd4 Nf6 c4', 'g6'],
    ['castles', 'tucks the king away', 'e4 e5 Nf3 Nc6 Bc4 Bc5', 'O-O'],
    ['takesCentre', 'takes the centre', 'e4 e6', 'd4'],
    ['centreBreak', 'strikes at the centre pawn on d4', 'e4 e6 d4 d5 e5', 'c5'],
    ['gainsSpace', 'gains space', 'e4 c6 d4 d5', 'e5'],
    ['preparesBreak', 'prepares d4', 'e4 e5 Nf3 Nc6 Bc4 Bc5', 'c3 Nf6 d4'],
    ['supportsCentre', 'supports the centre pawn on d5', 'd4 d5 c4', 'c6'],
    ['pins', 'pins the knight on c3 to the king', 'd4 Nf6 c4 e6 Nc3', 'Bb4'],
    ['unpins', 'breaks the pin on the knight on f6', 'd4 d5 c4 e6 Nc3 Nf6 Bg5', 'Be7'],
    ['attacksDefender', 'the knight that defends e5', 'e4 e5 Nf3 Nc6', 'Bb5'],
    ['aimsAtKing', 'aims at f2', 'e4 e5 Nf3 Nc6 Bc4 Nf6 d3 h6 c3', 'Bc5'],
    ['stopsPin', 'stops a pin by …Bg4', 'e4 e5 Nf3 Nc6 Bc4 Bc5 d3 d6', 'h3'],
    ['takesBack', 'takes back', 'e4 c5 Nf3 d6 d4 cxd4', 'Nxd4'],
    ['takesTowardsCentre', 'towards the centre', 'e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nf6 Nxc6', 'bxc6'],
    ['tradesCentrePawn', 'a wing pawn for a centre pawn', 'e4 c5 Nf3 d6 d4', 'cxd4 Nxd4'],
    ['doublesPawns', "doubles White's pawns on the c-file", 'd4 Nf6 c4 e6 Nc3 Bb4 a3', 'Bxc3+ bxc3'],
    ['displacesKing', 'so that it cannot castle', 'd4 d6 c4 e5 dxe5 dxe5', 'Qxd8+ Kxd8'],
    ['rookToOpenFile', 'takes the open e-file', 'e4 e6 d4 d5 exd5 exd5 Nf3 Nf6 Bd3 Bd6 O-O O-O', 'Re1'],
  ])('%s: %s', (kind, words, ...line) => {
    const json = praised(...line);
    expectTold(words, json);
    expect(kindsOf(json.claims)).toContain(kind);
  });

  test.each([
    ['preparesFianchetto', 'e4 c5', 'b4'],
    ['preparesFianchetto', 'e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 e6 Nxc6', 'bxc6'],
    ['reroutes', 'e4 e5 Nf3 d6 d4 exd4 Nxd4 Nf6 Nc3 Be7', 'Nf5 Bxf5 exf5 Nd5 f6'],
    ['stopsCastling', 'b3 e5 Nf3 Nc6 e3 g6 Nc3 Bg7 d3 Nf6 Be2 Rg8 h3 Rh8', 'Ba3'],
  ])('%s is not said after %s of %s', (kind, moves, sans) => {
    const [ply, ...rest] = pliesAfter(moves, sans);
    expect(kindsOf(ideasOf({ ply, rest, previous: parseLine(moves).at(-1) }))).not.toContain(kind);
  });

  test('a bishop that covers f8 stops castling on that side', () => {
    const [ply] = pliesAfter('b3 e5 Nf3 Nc6 e3 g6 Nc3 Bg7 d3 Nf6', 'Ba3');
    expect(kindsOf(ideasOf({ ply, rest: [] }))).toContain('stopsCastling');
  });

  test('a pawn that is taken en passant is named by its own square', () => {
    expectTold('takes the pawn on c5', praised('d4 Nf6 d5 a6 e4 h6 Nc3 c5', 'dxc6 e5 Nf3 Bb4'));
  });
});

describe('positional faults', () => {
  test.each([
    [
      'allowsFork',
      'allows the fork trick',
      'e4 e5 Nf3 Nc6 Nc3 Nf6',
      'Bc4 Nxe4 Nxe4 d5 Bd3 dxe4 Bxe4 Bd6',
      'Bb5 Bb4 O-O O-O',
    ],
    [
      'ignoresThreat',
      'leaves the pawn on e5 to be taken',
      'e4 e5 Nf3',
      'Nf6 Nxe5 d6 Nf3 Nxe4 d4 d5',
      'Nc6 Bb5 a6',
    ],
    ['loosensKing', 'loosens the king', 'e4 e5 Nf3', 'f6 Bc4 d6 d4', 'Nc6 Bb5 a6'],
    [
      'allowsAttack',
      'exposes the king to attack',
      'e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5',
      'Nxd5 Nxf7 Kxf7 Qf3+ Ke6 Nc3',
      'Na5 Bb5+ c6 dxc6 bxc6 Be2',
    ],
    [
      'losesCastling',
      'loses the right to castle',
      'e4 d6 d4 e5 dxe5',
      'dxe5 Qxd8+ Kxd8 Nf3 Bd6',
      'Nc6 Nf3 Bg4',
    ],
    ['losesTime', 'drives away the queen', 'e4 d5 exd5', 'Qxd5 Nc3 Qa5 d4', 'Nf6 d4 Nxd5'],
    [
      'allowsTempo',
      'lets White gain time',
      'e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nf6 Nc3 Bb4 Nxc6 bxc6 Bd3',
      'O-O e5 Nd5 Bd2',
      'd6 O-O O-O',
    ],
    ['goesBack', 'brings the bishop straight back', 'e4 e5 Nf3 Nc6', 'Be2 Nf6 Bf1 Bc5', 'Bb5 a6 Ba4'],
    ['movesAgain', 'that it could have reached at once', 'e4 e5 Nf3 Nc6', 'Be2 d6 Bb5 Bd7', 'd4 exd4 Nxd4'],
    ['helpfulTrade', 'is a trade that helps Black', 'd4 d5 c4 e6', 'cxd5 exd5 Nc3 Nf6', 'Nc3 Nf6 Bg5'],
    [
      'givesUpBishopPair',
      'gives up the bishop pair',
      'e4 e5 Nf3 Nc6 Bb5 a6',
      'Bxc6 dxc6 O-O f6',
      'Ba4 Nf6 O-O',
    ],
    [
      'doubledPawns',
      'doubles them on the c-file',
      'd4 Nf6 c4 e6 Nc3 Bb4',
      'a3 Bxc3+ bxc3 b6 f3',
      'Qc2 O-O Nf3',
    ],
    ['blocks', 'blocks the pawn on d2', 'e4 e5 Nf3 Nc6', 'Bd3 Nf6 O-O Bc5', 'd4 exd4 Nxd4'],
    ['releasesTension', 'takes the pressure off d5', 'd4 d5 c4 e6', 'c5 Nf6 Nf3 Be7', 'Nc3 Nf6 Bg5'],
    ['missesPawnPlay', 'misses the break in the centre', 'e4 e5 Nf3 d6', 'a3 Nf6 Nc3 Be7', 'd4 exd4 Nxd4'],
    [
      'delaysCastling',
      'leaves the king in the centre',
      'e4 e5 Nf3 Nc6 Bc4 Bc5',
      'd3 d6 Nc3 Nf6',
      'O-O Nf6 Re1',
    ],
    ['delaysDevelopment', 'neglects development', 'd4 d5', 'c3 Nf6 e3 Bf5 a3 e6', 'Nf3 Nf6 Bf4 e6 Nc3 a6'],
    [
      'allowsBreak',
      'allows a break in the centre',
      'e4 e5 Nf3 Nc6 Be2 Nf6',
      'd3 d5 exd5 Nxd5 a3 h6',
      'Nc3 a6 O-O d6 h3 h6',
    ],
    ['givesUpCentre', 'gives up the centre', 'e4', 'd6 d4 a6 Nf3 h6 Nc3', 'Nc6 Nf3 Nf6 Nc3 e5 a3'],
    ['developsNothing', 'develops nothing', 'e4 e5', 'a3 Nf6 d3 Bc5 h3 Nc6', 'Nc3 Nc6 Bc4 Bc5 d3 d6'],
    ['developsNothing', 'queen too early', 'd4 d5', 'Qd3 Nf6 c3 e6 h3 Be7', 'Nf3 Nf6 Bf4 e6 e3 Be7'],
    ['samePieceAgain', 'moves the bishop again too soon', 'e4 e5 Bc4 Nc6', 'Bb3 Nf6 d3 Bc5', 'Nf3 Bc5 c3'],
    [
      'givesUpInitiative',
      'hands White the initiative',
      'e4 e5 Nf3 Nc6 Bc4',
      'Nf6 Ng5 d5 exd5 Na5 Bb5+ c6 dxc6 bxc6 Be2 h6',
      'd6 c3 Be7',
    ],
    ['allowsPreventable', 'allows a pin', 'e4 e5 Nf3 Nc6 Bc4 Bc5 d3 d6', 'a4 Bg4 Be3 Nf6', 'h3 Nf6 O-O'],
    ['allowsBlow', 'gives White active play', 'e4 e5 Nf3 Nc6 Bc4', 'Nf6 Ng5 d5', 'd6 c3 Be7'],
  ])('%s', (kind, words, ...lines) => {
    const json = explained(...lines, 70);
    expectTold(words, json);
    expect(kindsOf(json.claims)).toContain(kind);
  });
});

test('a missed gain of space is said once', () => {
  const { why } = explained(
    'd4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 b6',
    'a3 Bb7 O-O Nbd7',
    'd5 Bb7 O-O Nbd7',
    70,
  );
  expect(why).toBe('7. a3 misses a chance to gain space. Play 7. d5.');
});
