import { scramble } from '../stats/random.js';
import { type Move, makeMove, origin, promotionOf, target } from './move.js';
import {
  BISHOP,
  EMPTY,
  KING,
  KNIGHT,
  otherSide,
  PAWN,
  type Piece,
  pawnStep,
  QUEEN,
  ROOK,
  roleOf,
  type Side,
  sideOf,
  WHITE,
} from './piece.js';
import { lineThrough, NO_SQUARE, pawnAttacks, type Ray, raysFrom, type Square } from './square.js';

/** A 53-bit Zobrist hash of placement, turn, castling rights and a legal en passant capture. */
export type PositionKey = number;

/** Castling rights are a bit set in this order. */
export const CASTLING_LETTERS = 'KQkq';

const RIGHTS_LOST_AT = new Uint8Array(64);
for (const [square, rights] of [
  [7, 1],
  [0, 2],
  [4, 3],
  [63, 4],
  [56, 8],
  [60, 12],
])
  RIGHTS_LOST_AT[square] = rights;

const ZOBRIST_LOW = Int32Array.from({ length: 16 * 64 }, (_, i) => scramble(2 * i + 1));
const ZOBRIST_HIGH = Int32Array.from({ length: 16 * 64 }, (_, i) => scramble(2 * i + 2) >>> 11);

/** A mutable board for replaying games in bulk. */
export class Board {
  readonly squares: Uint8Array = new Uint8Array(64);
  turn: Side = WHITE;
  castling: number = 0;
  /** Set only while the capture is legal, as in Lichess's opening book. */
  enPassant: Square = NO_SQUARE;
  pieceCount: number = 0;
  /** Whether the side to move is in check. */
  inCheck: boolean = false;
  private whiteKing: Square = NO_SQUARE;
  private blackKing: Square = NO_SQUARE;
  private hashLow: number = 0;
  private hashHigh: number = 0;

  copyFrom(other: Board): this {
    this.squares.set(other.squares);
    this.turn = other.turn;
    this.castling = other.castling;
    this.enPassant = other.enPassant;
    this.pieceCount = other.pieceCount;
    this.inCheck = other.inCheck;
    this.whiteKing = other.whiteKing;
    this.blackKing = other.blackKing;
    this.hashLow = other.hashLow;
    this.hashHigh = other.hashHigh;
    return this;
  }

  after(move: Move): Board {
    const next = new Board().copyFrom(this);
    next.play(move);
    return next;
  }

  key(): PositionKey {
    const state = this.turn | (this.castling << 4) | ((this.enPassant + 1) << 8);
    return this.hashHigh * 2 ** 32 + ((this.hashLow ^ Math.imul(state, 0x9e3779b1)) >>> 0);
  }

  kingOf(side: Side): Square {
    return side === WHITE ? this.whiteKing : this.blackKing;
  }

  put(square: Square, piece: Piece): void {
    this.squares[square] = piece;
    this.toggleHash(square, piece);
    this.pieceCount++;
    if (roleOf(piece) !== KING) return;
    if (sideOf(piece) === WHITE) this.whiteKing = square;
    else this.blackKing = square;
  }

  /** The move must be legal. */
  play(move: Move): void {
    const from = origin(move);
    const to = target(move);
    const side = this.turn;
    const piece = this.take(from);
    const isPawn = roleOf(piece) === PAWN;
    const isEnPassant = isPawn && to === this.enPassant;
    const isCastling = roleOf(piece) === KING && Math.abs(to - from) === 2;
    this.take(isEnPassant ? to - pawnStep(side) : to);
    this.put(to, promotionOf(move) === EMPTY ? piece : side | promotionOf(move));
    if (isCastling) this.put((from + to) / 2, this.take(to > from ? from + 3 : from - 4));
    this.castling &= ~(RIGHTS_LOST_AT[from] | RIGHTS_LOST_AT[to]);
    this.turn = otherSide(side);

    const king = this.kingOf(this.turn);
    this.inCheck =
      isEnPassant || isCastling
        ? this.isAttacked(king, side)
        : this.isAttackedThrough(king, to, side) ||
          this.isAttackedThrough(king, from, side) ||
          this.isAttackedByPawn(king, side);
    this.enPassant = NO_SQUARE;
    if (isPawn && Math.abs(to - from) === 16) this.offerEnPassant((from + to) / 2);
  }

  offerEnPassant(square: Square): void {
    this.enPassant = square;
    for (const from of pawnAttacks(otherSide(this.turn), square)) {
      if (this.squares[from] === (this.turn | PAWN) && this.keepsKingSafe(makeMove(from, square))) return;
    }
    this.enPassant = NO_SQUARE;
  }

  isAttacked(square: Square, by: Side): boolean {
    return (
      this.isAttackedByPawn(square, by) ||
      this.sees(raysFrom(KNIGHT, square), by | KNIGHT, by | KNIGHT) ||
      this.sees(raysFrom(BISHOP, square), by | BISHOP, by | QUEEN) ||
      this.sees(raysFrom(ROOK, square), by | ROOK, by | QUEEN) ||
      this.sees(raysFrom(KING, square), by | KING, by | KING)
    );
  }

  /** For a move that the piece could make if checks did not count. */
  keepsKingSafe(move: Move): boolean {
    const { squares, turn } = this;
    const from = origin(move);
    const to = target(move);
    const piece = squares[from];
    const victimSquare = roleOf(piece) === PAWN && to === this.enPassant ? to - pawnStep(turn) : to;
    const victim = squares[victimSquare];
    squares[victimSquare] = EMPTY;
    squares[from] = EMPTY;
    squares[to] = piece;
    // Most moves can only fail by leaving a pin, which one ray settles.
    const attacked =
      this.inCheck || roleOf(piece) === KING || victimSquare !== to
        ? this.isAttacked(roleOf(piece) === KING ? to : this.kingOf(turn), otherSide(turn))
        : this.isAttackedThrough(this.kingOf(turn), from, otherSide(turn));
    squares[to] = EMPTY;
    squares[from] = piece;
    squares[victimSquare] = victim;
    return !attacked;
  }

  firstOccupied(ray: Ray): Square {
    for (let i = 0; i < ray.length; i++) if (this.squares[ray[i]] !== EMPTY) return ray[i];
    return NO_SQUARE;
  }

  private isAttackedByPawn(square: Square, by: Side): boolean {
    const origins = pawnAttacks(otherSide(by), square);
    for (let i = 0; i < origins.length; i++) if (this.squares[origins[i]] === (by | PAWN)) return true;
    return false;
  }

  /** By a knight or a sliding piece, from the direction of `through`. */
  private isAttackedThrough(square: Square, through: Square, by: Side): boolean {
    const line = lineThrough(square, through);
    const from = line ? this.firstOccupied(line.ray) : NO_SQUARE;
    if (!line || from === NO_SQUARE) return false;
    return (
      this.squares[from] === (by | line.role) || (this.squares[from] === (by | QUEEN) && line.role !== KNIGHT)
    );
  }

  private sees(rays: readonly Ray[], one: Piece, other: Piece): boolean {
    for (let i = 0; i < rays.length; i++) {
      const square = this.firstOccupied(rays[i]);
      if (square !== NO_SQUARE && (this.squares[square] === one || this.squares[square] === other))
        return true;
    }
    return false;
  }

  private take(square: Square): Piece {
    const piece = this.squares[square];
    if (piece === EMPTY) return EMPTY;
    this.squares[square] = EMPTY;
    this.toggleHash(square, piece);
    this.pieceCount--;
    return piece;
  }

  private toggleHash(square: Square, piece: Piece): void {
    this.hashLow ^= ZOBRIST_LOW[piece * 64 + square];
    this.hashHigh ^= ZOBRIST_HIGH[piece * 64 + square];
  }
}
