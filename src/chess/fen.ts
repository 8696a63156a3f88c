import { range } from '../stats/group.js';
import { Board, CASTLING_LETTERS, type PositionKey } from './board.js';
import type { Move } from './move.js';
import { BLACK, otherSide, PIECE_LETTERS, WHITE } from './piece.js';
import { makeSquare, NO_SQUARE, parseSquare, squareAt } from './square.js';

const START_EPD = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -';

const [SLASH, ZERO, EIGHT] = Array.from('/08', (character) => character.charCodeAt(0));

/** Reads the first four fields of a well-formed FEN. */
export function parseFen(fen: string): Board {
  const [placement, turn, castling, enPassant] = fen.split(' ');
  const board = new Board();
  let square = parseSquare('a8');
  for (let at = 0; at < placement.length; at++) {
    const code = placement.charCodeAt(at);
    if (code === SLASH) square -= 16;
    else if (code <= EIGHT) square += code - ZERO;
    else board.put(square++, PIECE_LETTERS.indexOf(placement[at]));
  }
  board.turn = turn === 'w' ? WHITE : BLACK;
  for (const letter of castling) if (letter !== '-') board.castling |= 1 << CASTLING_LETTERS.indexOf(letter);
  board.inCheck = board.isAttacked(board.kingOf(board.turn), otherSide(board.turn));
  if (enPassant !== '-') board.offerEnPassant(parseSquare(enPassant));
  return board;
}

/** A board has no move counters, so the FEN has those of a game's start. */
export function makeFen({ squares, turn, castling, enPassant }: Board): string {
  const placement = range(8)
    .map((row) =>
      range(8)
        .map((file) => PIECE_LETTERS[squares[squareAt(file, 7 - row)]])
        .join(''),
    )
    .join('/')
    .replace(/\.+/g, (empty) => String(empty.length));
  const rights = [...CASTLING_LETTERS].filter((_, bit) => castling & (1 << bit)).join('');
  const target = enPassant === NO_SQUARE ? '-' : makeSquare(enPassant);
  return `${placement} ${turn === WHITE ? 'w' : 'b'} ${rights || '-'} ${target} 0 1`;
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

/** The position after each of these legal moves from the start. */
export function keysAfter(moves: readonly Move[]): PositionKey[] {
  const board = boardAfter();
  return moves.map((move) => {
    board.play(move);
    return board.key();
  });
}
