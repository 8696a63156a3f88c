import { Board, CASTLING_LETTERS } from './board.js';
import type { Move } from './move.js';
import { BLACK, otherSide, PIECE_LETTERS, WHITE } from './piece.js';
import { parseSquare, squareAt } from './square.js';

const START_EPD = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -';

/** Reads the first four fields of a well-formed FEN. */
export function parseFen(fen: string): Board {
  const [placement, turn, castling, enPassant] = fen.split(' ');
  const board = new Board();
  let file = 0;
  let rank = 7;
  for (const letter of placement) {
    if (letter === '/') [file, rank] = [0, rank - 1];
    else if (letter <= '8') file += Number(letter);
    else board.put(squareAt(file++, rank), PIECE_LETTERS.indexOf(letter));
  }
  board.turn = turn === 'w' ? WHITE : BLACK;
  for (const letter of castling) if (letter !== '-') board.castling |= 1 << CASTLING_LETTERS.indexOf(letter);
  board.inCheck = board.isAttacked(board.kingOf(board.turn), otherSide(board.turn));
  if (enPassant !== '-') board.offerEnPassant(parseSquare(enPassant));
  return board;
}

export function isStartFen(fen: string): boolean {
  return fen.trim().split(/\s+/).slice(0, 4).join(' ') === START_EPD;
}

const START = parseFen(START_EPD);

/** The position after these legal moves from the start. */
export function boardAfter(moves: readonly Move[] = []): Board {
  const board = new Board().copyFrom(START);
  for (const move of moves) board.play(move);
  return board;
}
