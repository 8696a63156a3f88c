import { createRequire } from 'node:module';
import { type Board, CASTLING_LETTERS } from './board.js';
import { parseFen } from './fen.js';
import { EMPTY, otherSide, PAWN, PIECE_LETTERS, pawnStep } from './piece.js';
import { parseSquare } from './square.js';

/** For each of `CASTLING_LETTERS`, where its king and rook must stand. */
const CASTLING_HOMES = [
  ['Ke1', 'Rh1'],
  ['Ke1', 'Ra1'],
  ['ke8', 'rh8'],
  ['ke8', 'ra8'],
];

/** A FEN from outside, with or without its move counters: the position, or what is wrong with it. */
export function readFen(typed: string): Board | string {
  const fields = typed.split(';')[0].trim().split(/\s+/).slice(0, 4);
  const [, , castling = '', enPassant] = fields;
  // Loaded here, since few commands meet a FEN and it would slow every start.
  const { validateFen }: typeof import('chess.js') = createRequire(import.meta.url)('chess.js');
  const { error } = validateFen([...fields, 0, 1].join(' '));
  if (fields.length < 4)
    return 'it needs the pieces, the side to move, the castling rights and the en passant square';
  if (error) return error.replace('Invalid FEN: ', '');

  const board = parseFen(fields.join(' '));
  const waiting = otherSide(board.turn);
  const stands = (piece: string): boolean =>
    PIECE_LETTERS[board.squares[parseSquare(piece.slice(1))]] === piece[0];
  if (board.isAttacked(board.kingOf(waiting), board.turn)) return 'the side that is not to move is in check';
  if ([...CASTLING_LETTERS].some((right, i) => castling.includes(right) && !CASTLING_HOMES[i].every(stands)))
    return 'a king or rook that may castle is not on its square';
  const passed = enPassant === '-' ? undefined : parseSquare(enPassant);
  if (
    passed !== undefined &&
    (board.squares[passed] !== EMPTY || board.squares[passed + pawnStep(waiting)] !== (waiting | PAWN))
  )
    return 'no pawn has just passed the en passant square';
  return board;
}
