import { Chess } from 'chess.js';
import { moverAt } from './colour.js';
import { type Move, makeUci } from './move.js';

/** SAN for legal moves from the start. */
export function makeSans(moves: readonly Move[]): string[] {
  const chess = new Chess();
  return moves
    .map(makeUci)
    .map((uci) => chess.move({ from: uci.slice(0, 2), to: uci.slice(2, 4), promotion: uci[4] }).san);
}

export function positionAfter(sans: readonly string[]): Chess {
  const chess = new Chess();
  for (const san of sans) chess.move(san);
  return chess;
}

/** `4. Nxe4` or `4…Bf5`. */
export function numberedMove(san: string, plyIndex: number): string {
  return `${Math.floor(plyIndex / 2) + 1}${moverAt(plyIndex) === 'white' ? '. ' : '…'}${san}`;
}

/** `1. e4 c6 2. d4`, leaving out the moves before `fromPly`. */
export function numberedLine(sans: readonly string[], fromPly: number = 0): string {
  return sans
    .map((san, ply) => (ply === fromPly || moverAt(ply) === 'white' ? numberedMove(san, ply) : san))
    .slice(fromPly)
    .join(' ');
}

/** The SAN of one ply of a line. */
export function sanAt(moves: readonly Move[], plyIndex: number): string {
  return makeSans(moves.slice(0, plyIndex + 1))[plyIndex];
}
