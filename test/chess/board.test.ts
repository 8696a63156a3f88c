import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { boardAfter, parseFen } from '../../src/chess/fen.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { makeUci } from '../../src/chess/move.js';
import { parseSan } from '../../src/chess/san.js';
import { seededRandom } from '../../src/stats/random.js';

const STARTS = [
  new Chess().fen(),
  'r3k2r/pppq1ppp/2n2n2/3pp3/1b1PP1b1/2N2N2/PPPQ1PPP/R3K2R w KQkq - 0 1',
  '4k3/1P1p1pP1/8/K1P1P2r/R2p1p1b/8/1pP1P1p1/8 w - - 0 1',
  'Q2Q4/6k1/8/Q7/5n1n/8/1K6/5n2 w - - 0 1',
];

test.each(Array.from({ length: 24 }, (_, seed) => seed))(
  'agrees with chess.js through random game %i',
  (seed) => {
    const random = seededRandom(seed);
    const chess = new Chess(STARTS[seed % STARTS.length]);
    const board = parseFen(chess.fen());
    for (let ply = 0; ply < 90; ply++) {
      const moves = chess.moves({ verbose: true });
      expect(legalMoves(board).map(makeUci).sort()).toEqual(moves.map(({ lan }) => lan).sort());
      expect(moves.map(({ san }) => makeUci(parseSan(board, san)))).toEqual(moves.map(({ lan }) => lan));
      if (moves.length === 0) break;
      // Castling, en passant and promotion are rare by chance, so they are favoured.
      const special = moves.filter(({ flags }) => /[kqep]/.test(flags));
      const pool = special.length > 0 && random() < 0.5 ? special : moves;
      const { san } = pool[Math.floor(random() * pool.length)];
      board.play(parseSan(board, san));
      chess.move(san);
      expect(board).toEqual(parseFen(chess.fen()));
      expect(board.inCheck).toBe(chess.inCheck());
    }
  },
);

test.each([
  ['a pinned piece', '4k3/4r3/8/8/8/8/4N3/4K3 w - -', 'Nc3'],
  ['an ambiguous move', '4k3/8/8/8/8/8/8/1N2KN2 w - -', 'Nd2'],
  ['castling through check', '4kr2/8/8/8/8/8/8/4K2R w K -', 'O-O'],
  ['en passant that bares the king', '4k3/8/8/K2pP2r/8/8/8/8 w - d6', 'exd6'],
  ['a pawn on the last rank unpromoted', '4k3/P7/8/8/8/8/8/4K3 w - -', 'a8'],
  ['promotion to a king', '4k3/P7/8/8/8/8/8/4K3 w - -', 'a8=K'],
  ['a pawn that jumps a piece', '4k3/8/8/8/8/4n3/4P3/4K3 w - -', 'e4'],
  ['a pawn that takes nothing', '4k3/8/8/8/8/8/4P3/4K3 w - -', 'exd3'],
])('refuses %s', (_, fen, san) => {
  expect(parseSan(parseFen(fen), san)).toBeUndefined();
});

test.each(['', 'x', 'e9', 'Né4', '♞', 'constructor'])('refuses "%s"', (san) => {
  expect(parseSan(boardAfter(), san)).toBeUndefined();
});
