import type { Board } from './board.js';
import { moverAt } from './colour.js';
import { hasLegalMove } from './legalMoves.js';
import { type Move, origin, promotionOf, target } from './move.js';
import { EMPTY, KING, PAWN, PIECE_LETTERS, roleOf } from './piece.js';
import { parseSan } from './san.js';
import { makeSquare } from './square.js';

function sanWithoutCheck(board: Board, move: Move): string {
  const from = makeSquare(origin(move));
  const to = makeSquare(target(move));
  const role = roleOf(board.squares[origin(move)]);
  if (role === KING && Math.abs(origin(move) - target(move)) === 2) return to[0] === 'g' ? 'O-O' : 'O-O-O';
  const promotion = promotionOf(move) === EMPTY ? '' : `=${PIECE_LETTERS[promotionOf(move)]}`;
  if (role === PAWN) return (from[0] === to[0] ? '' : `${from[0]}x`) + to + promotion;
  const spelt = (hint: string): string =>
    PIECE_LETTERS[role] + hint + (board.squares[target(move)] === EMPTY ? '' : 'x') + to;
  return spelt(['', from[0], from[1]].find((hint) => parseSan(board, spelt(hint)) === move) ?? from);
}

/** chess.js would take a seventh of a whole report's time over this. */
export function makeSan(board: Board, move: Move, after: Board = board.after(move)): string {
  const san = sanWithoutCheck(board, move);
  if (!after.inCheck) return san;
  return san + (hasLegalMove(after) ? '+' : '#');
}

/** A move's SAN, and its place in the game, counted from 0. */
export interface PlacedSan {
  readonly san: string;
  readonly index: number;
}

/** `4. Nxe4` or `4…Bf5`. */
export function numberedMove({ san, index }: PlacedSan): string {
  return `${Math.floor(index / 2) + 1}${moverAt(index) === 'white' ? '. ' : '…'}${san}`;
}

/** `1. e4 c6 2. d4`. */
export function numberedLine(line: readonly PlacedSan[]): string {
  return line
    .map((ply, i) => (i === 0 || moverAt(ply.index) === 'white' ? numberedMove(ply) : ply.san))
    .join(' ');
}
