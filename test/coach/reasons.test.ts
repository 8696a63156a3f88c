import { describe, expect, test } from 'vitest';
import { parseLine } from '../../src/chess/line.js';
import { explainMistake, explainMove } from '../../src/coach/explain/explain.js';
import { hasShape, SHAPES } from '../../src/coach/explain/shapes.js';
import { explainedJson } from '../../src/view/json/explain.js';
import { mistakeJson } from '../../src/view/json/mistakes.js';
import { faultInClaim, faultsInExplained } from '../support/claims/index.js';
import { faultInReason } from '../support/reasons.js';

function pliesAfter(moves, sans) {
  const all = `${moves} ${sans}`;
  expect(parseLine(all)).toHaveLength(all.split(' ').length);
  return parseLine(all).slice(moves.split(' ').length);
}

/** As if the engine had given these two lines, and scored the first that many centipawns lower. */
function explained(moves, playedLine, betterLine, centipawns) {
  const line = parseLine(moves);
  const [played, better] = [playedLine, betterLine].map((sans) => pliesAfter(moves, sans));
  const engineLines = { previous: line.at(-1), played, better };
  const judgement = { verdict: 'mistake', before: 0, after: -centipawns };
  const explanation = () => explainMistake(engineLines, judgement);
  const mistake = { line, played: played[0], better: better[0], judgement, engineLines, explanation };
  return { ...mistakeJson(mistake), ...explainedJson({ ply: played[0], judgement, mistake, merits: [] }) };
}

/** The first move of a good line. */
function praised(moves, sans, score) {
  const line = pliesAfter(moves, sans);
  const merits = explainMove(parseLine(moves).at(-1), line, score);
  return explainedJson({ ply: line[0], judgement: { verdict: 'sound' }, merits });
}

function expectConfirmed(json) {
  expect(faultsInExplained(json)).toEqual([]);
  if (json.reason) expect(faultInReason(json)).toBeUndefined();
}

function expectTold(words, json) {
  expect(json.why).toContain(words);
  expectConfirmed(json);
}

const kindsOf = (claims) => claims.map(({ kind }) => kind);

const HANGING_KNIGHT = ['e4 e5 Nf3 Nc6 Bc4 Bc5', 'Ng5 Qxg5 O-O d6', 'c3 Nf6 d3 d6', 450];
const SCHOLARS_MATE = ['e4 e5 Bc4 Nc6 Qh5', 'Nf6 Qxf7#', 'g6 Qf3 Nf6', 9999];
const LOOSE_PAWN = ['e4 e5 Nf3', 'Bc5 Nxe5 d6 Nf3', 'Nc6 Bb5 a6', 130];
const QUEEN_FORK = ['d4 c6 Bg5 d6', 'e3 Qa5+ Nc3 Qxg5 Nf3 Qa5', 'e4 Nf6 Nc3', 450];
const PINNED_QUEEN = ['e4 d5 exd5 Qxd5 Nc3', 'Qc6 Bb5 Bd7 Bxc6 Nxc6 d4 e6', 'Qa5 d4 Nf6', 700];
const ELEPHANT_TRAP = [
  'd4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 cxd5 exd5',
  'Nxd5 Nxd5 Bxd8 Bb4+ Qd2 Bxd2+ Kxd2 Kxd8 e4 Ne7',
  'e3 c6 Bd3 Be7',
  350,
];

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
    expect(why).toContain('win a new queen and a rook');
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
    [
      'allowsPreventable',
      "does not stop Black's idea",
      'e4 e5 Nf3 Nc6 Bc4 Bc5 d3 d6',
      'a4 Bg4 Be3 Nf6',
      'h3 Nf6 O-O',
    ],
    ['allowsBlow', 'gives White active play', 'e4 e5 Nf3 Nc6 Bc4', 'Nf6 Ng5 d5', 'd6 c3 Be7'],
  ])('%s', (kind, words, ...lines) => {
    const json = explained(...lines, 70);
    expectTold(words, json);
    expect(kindsOf(json.claims)).toContain(kind);
  });
});

describe('the check', () => {
  const changed = (claim, key, change) => ({ ...claim, [key]: [{ ...claim[key][0], ...change }] });
  const withLine = (claim, line) => ({ ...claim, proof: { ...claim.proof, line } });

  test.each([
    ['unknown kind', HANGING_KNIGHT, (claim) => ({ ...claim, kind: 'looksUgly' })],
    ['the line wins 3', HANGING_KNIGHT, (claim) => ({ ...claim, won: ['rook'] })],
    ['other pieces are taken', HANGING_KNIGHT, (claim) => ({ ...claim, won: ['bishop'] })],
    ['no mate', HANGING_KNIGHT, (claim) => ({ ...claim, kind: 'allowsMate' })],
    ['Qxg6 is illegal', HANGING_KNIGHT, (claim) => withLine(claim, ['Ng5', 'Qxg6'])],
    ["not the engine's line", HANGING_KNIGHT, (claim) => withLine(claim, ['Ng5', 'Qxg5', 'h3'])],
    [
      'the actor is not there',
      HANGING_KNIGHT,
      (claim) => ({ ...claim, actor: { role: 'rook', square: 'g5' } }),
    ],
    ['unknown kind of tactic', HANGING_KNIGHT, (claim) => changed(claim, 'tactics', { kind: 'windmill' })],
    [
      'the exchange is not over',
      PINNED_QUEEN,
      (claim) => ({ ...withLine(claim, claim.proof.line.slice(0, 4)), given: [] }),
    ],
    [
      'a target is not attacked',
      QUEEN_FORK,
      (claim) =>
        changed(claim, 'tactics', {
          targets: [
            { role: 'king', square: 'e1' },
            { role: 'rook', square: 'h1' },
          ],
        }),
    ],
    ['the front piece is no dearer', PINNED_QUEEN, (claim) => changed(claim, 'tactics', { kind: 'skewer' })],
    ['it is no mate', LOOSE_PAWN, (claim) => ({ ...claim, threat: { ...claim.threat, kind: 'mate' } })],
  ])('notices a tampered claim: %s', (fault, lines, tamper) => {
    const json = explained(...lines);
    expect(faultInClaim(json.claims[0], json)).toBeUndefined();
    expect(faultInClaim(tamper(json.claims[0]), json)).toContain(fault);
  });

  test('notices a fault that the better line has too', () => {
    const json = { ...explained(...LOOSE_PAWN), betterLine: ['a6', 'Nxe5', 'd6', 'Nf3'], betterClaims: [] };
    expect(faultsInExplained(json)).toEqual([expect.stringContaining('the better move loses as much')]);
  });

  test('notices a false merit of the better move', () => {
    const json = changed(explained(...SCHOLARS_MATE), 'betterClaims', { kind: 'castles' });
    expect(faultsInExplained(json)).toEqual(['castles g6: it does not castle']);
  });

  test('notices a false reason', () => {
    const json = explained(...HANGING_KNIGHT);
    const faultWith = (change) => faultInReason({ ...json, reason: { ...json.reason, ...change } });
    expect([
      faultWith({ won: ['rook'] }),
      faultWith({ kind: 'allowsMate' }),
      faultWith({ line: ['Ng5', 'Nh6'] }),
    ]).toEqual(['the line wins 3', 'no mate', "it is not the engine's line"]);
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
