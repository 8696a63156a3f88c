import type { Board } from './board.js';
import { moverAt } from './colour.js';
import { boardAfter } from './fen.js';
import { hasLegalMove } from './legalMoves.js';
import { type Move, origin, promotionOf, target } from './move.js';
import { EMPTY, KING, PAWN, PIECE_LETTERS, roleOf } from './piece.js';
import { parseSan } from './san.js';
import { makeSquare } from './square.js';

function sanWithoutCheck(board: Board, move: Move): string {
  const [from, to] = [makeSquare(origin(move)), makeSquare(target(move))];
  const role = roleOf(board.squares[origin(move)]);
  if (role === KING && Math.abs(origin(move) - target(move)) === 2) return to[0] === 'g' ? 'O-O' : 'O-O-O';
  const promotion = promotionOf(move) === EMPTY ? '' : `=${PIECE_LETTERS[promotionOf(move)]}`;
  if (role === PAWN) return (from[0] === to[0] ? '' : `${from[0]}x`) + to + promotion;
  const spelt = (hint: string): string =>
    PIECE_LETTERS[role] + hint + (board.squares[target(move)] === EMPTY ? '' : 'x') + to;
  return spelt(['', from[0], from[1]].find((hint) => parseSan(board, spelt(hint)) === move) ?? from);
}

function playAndName(board: Board, move: Move): string {
  const san = sanWithoutCheck(board, move);
  board.play(move);
  return board.inCheck ? san + (hasLegalMove(board) ? '+' : '#') : san;
}

/** SAN for legal moves from the start. chess.js would take a seventh of a whole report's time over it. */
export function makeSans(moves: readonly Move[]): string[] {
  const board = boardAfter();
  return moves.map((move) => playAndName(board, move));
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
  return playAndName(boardAfter(moves.slice(0, plyIndex)), moves[plyIndex]);
}
