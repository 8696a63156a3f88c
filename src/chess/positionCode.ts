import { range } from '../stats/group.js';
import { Board } from './board.js';
import { makeFen } from './fen.js';
import { legalMoves } from './legalMoves.js';
import { makePly, type Ply } from './line.js';
import { BLACK, EMPTY, WHITE } from './piece.js';
import { readFen } from './typedFen.js';

/** A position that may lie too deep for its line to fit in a button's id, and two moves in it. */
export interface TwoMoves {
  /** The move that led to it. */
  readonly previous: Ply | undefined;
  readonly played: Ply;
  readonly better: Ply;
}

/** Where each part starts: a bit for each occupied square, four bits for each piece, and so on. */
const AT = { occupied: 0, pieces: 8, castling: 24, enPassant: 25, index: 26, moves: 28, end: 34 };

function boardBytes(before: Board, index: number): Buffer {
  const bytes = Buffer.alloc(AT.end);
  for (const [i, square] of range(64)
    .filter((each) => before.squares[each] !== EMPTY)
    .entries()) {
    bytes[AT.occupied + (square >> 3)] |= 1 << (square & 7);
    bytes[AT.pieces + (i >> 1)] |= before.squares[square] << (4 * (i & 1));
  }
  bytes[AT.castling] = before.castling;
  bytes.writeInt8(before.enPassant, AT.enPassant);
  bytes.writeUInt16LE(index, AT.index);
  return bytes;
}

/** Always 46 characters. */
export function makePositionCode({ previous, played, better }: TwoMoves): string {
  const { before, index } = previous ?? played;
  const bytes = boardBytes(before, index);
  for (const [i, ply] of [previous, played, better].entries())
    bytes.writeUInt16LE(ply?.move ?? 0, AT.moves + 2 * i);
  return bytes.toString('base64url');
}

function boardIn(bytes: Buffer, index: number): Board | string {
  const board = new Board();
  const occupied = range(64).filter((square) => bytes[AT.occupied + (square >> 3)] & (1 << (square & 7)));
  for (const [i, square] of occupied.entries())
    board.put(square, (bytes[AT.pieces + (i >> 1)] >> (4 * (i & 1))) & 15);
  board.turn = index % 2 === 0 ? WHITE : BLACK;
  board.castling = bytes[AT.castling];
  board.enPassant = bytes.readInt8(AT.enPassant);
  return readFen(makeFen(board));
}

/** A position, and how many plies came before it. Always 38 characters. */
export function makeBoardCode(board: Board, index: number): string {
  return boardBytes(board, index).subarray(0, AT.moves).toString('base64url');
}

/** Nothing unless the position is legal. */
export function parseBoardCode(code: string): { board: Board; index: number } | undefined {
  const bytes = Buffer.from(code, 'base64url');
  if (bytes.length !== AT.moves) return undefined;
  const index = bytes.readUInt16LE(AT.index);
  const board = boardIn(bytes, index);
  return typeof board === 'string' ? undefined : { board, index };
}

/** Nothing unless the position and its moves are legal. */
export function parsePositionCode(code: string): TwoMoves | undefined {
  const bytes = Buffer.from(code, 'base64url');
  if (bytes.length !== AT.end) return undefined;
  const start = bytes.readUInt16LE(AT.index);
  const board = boardIn(bytes, start);
  if (typeof board === 'string') return undefined;
  const plyIn = (before: Board, index: number, slot: number): Ply | undefined => {
    const move = legalMoves(before).find((each) => each === bytes.readUInt16LE(AT.moves + 2 * slot));
    return move === undefined ? undefined : makePly(before, index, move);
  };
  const previous = plyIn(board, start, 0);
  const [played, better] = [1, 2].map((slot) =>
    plyIn(previous?.after ?? board, start + Number(!!previous), slot),
  );
  return played && better && { previous, played, better };
}
