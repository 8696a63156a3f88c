import { scramble } from '../stats/random.js';
import type { Brand } from './brand.js';
import type { Colour } from './colour.js';
import type { Move } from './move.js';
import * as moves from './move.js';
import type { ColourBit, Piece } from './piece.js';
import * as pieces from './piece.js';
import type { Square } from './square.js';
import * as geometry from './square.js';
import type { HalfBoard } from './squareSets.js';
import * as squareSets from './squareSets.js';

// V8 looks an import up at every use, but builds a constant into the code: games are read 14% faster.
const { makeMove, origin, promotionOf, target } = moves;
const { BISHOP, BLACK, EMPTY, KING, KNIGHT, otherSide, PAWN, pawnStep, QUEEN, ROOK, roleOf, sideOf, WHITE } =
  pieces;
const { midway, NO_SQUARE, pawnAttacks } = geometry;
const { anyBeyond, bitOf, couldAttack, firstSquare, isClearOf, sourcesOf } = squareSets;

/** A 53-bit Zobrist hash of placement, turn, castling rights and a legal en passant capture. */
export type PositionKey = Brand<number, 'PositionKey'>;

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

/** Where the set of occupied squares starts. A role's starts at twice the role. */
const OCCUPIED = 0;

/** A mutable board for replaying games in bulk. */
export class Board {
  readonly squares: Uint8Array = new Uint8Array(64);
  turn: ColourBit = WHITE;
  castling: number = 0;
  /** Set only while the capture is legal, as in Lichess's table of opening names. */
  enPassant: Square = NO_SQUARE;
  pieceCount: number = 0;
  /** Whether the side to move is in check. */
  inCheck: boolean = false;
  // Two arrays, because V8 allocates one of over 64 bytes outside its heap, many times slower.
  private readonly sets: Int32Array = new Int32Array(2 * KING + 2);
  private readonly occupied: Int32Array = new Int32Array(BLACK + 2);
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
    this.sets.set(other.sets);
    this.occupied.set(other.occupied);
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

  get colourToMove(): Colour {
    return this.turn === WHITE ? 'white' : 'black';
  }

  key(): PositionKey {
    const state = this.turn | (this.castling << 4) | ((this.enPassant + 1) << 8);
    return (this.hashHigh * 2 ** 32 + ((this.hashLow ^ Math.imul(state, 0x9e3779b1)) >>> 0)) as PositionKey;
  }

  occupiedBy(side: ColourBit, half: HalfBoard): number {
    return this.occupied[side + half];
  }

  /** Where such pieces stand. */
  setOf(piece: Piece, half: HalfBoard): number {
    return this.sets[2 * roleOf(piece) + half] & this.occupiedBy(sideOf(piece), half);
  }

  kingOf(side: ColourBit): Square {
    return side === WHITE ? this.whiteKing : this.blackKing;
  }

  put(square: Square, piece: Piece): void {
    this.squares[square] = piece;
    this.toggle(square, piece);
    this.pieceCount++;
    if (piece === (WHITE | KING)) this.whiteKing = square;
    else if (roleOf(piece) === KING) this.blackKing = square;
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
    if (isEnPassant || this.squares[to] !== EMPTY) this.take(isEnPassant ? to - pawnStep(side) : to);
    this.put(to, promotionOf(move) === EMPTY ? piece : side | promotionOf(move));
    if (isCastling) this.put(midway(from, to), this.take(to > from ? from + 3 : from - 4));
    this.castling &= ~(RIGHTS_LOST_AT[from] | RIGHTS_LOST_AT[to]);
    this.turn = otherSide(side);
    const king = this.kingOf(this.turn);
    this.inCheck =
      isEnPassant || isCastling || this.shields(from, king, side)
        ? this.isAttacked(king, side)
        : couldAttack(this.squares[to], to, king) && this.isClear(to, king);
    this.enPassant = NO_SQUARE;
    if (isPawn && Math.abs(to - from) === 16) this.offerEnPassant(midway(from, to));
  }

  offerEnPassant(square: Square): void {
    this.enPassant = square;
    for (const from of pawnAttacks(otherSide(this.turn), square)) {
      if (this.squares[from] === (this.turn | PAWN) && this.keepsKingSafe(makeMove(from, square))) return;
    }
    this.enPassant = NO_SQUARE;
  }

  /** Whether no piece stands between the two. */
  isClear(from: Square, to: Square): boolean {
    return isClearOf(this.sets[OCCUPIED], this.sets[OCCUPIED + 1], from, to);
  }

  isAttacked(square: Square, by: ColourBit): boolean {
    return this.wouldBeAttacked(square, by, this.sets[OCCUPIED], this.sets[OCCUPIED + 1], NO_SQUARE);
  }

  /** False if no move of that piece can leave its king in check, as is mostly the case. */
  mayExposeKing(from: Square): boolean {
    const king = this.kingOf(this.turn);
    return (
      this.inCheck ||
      from === king ||
      this.enPassant !== NO_SQUARE ||
      this.shields(from, king, otherSide(this.turn))
    );
  }

  /** For a move that the piece could make if checks did not count. */
  keepsKingSafe(move: Move): boolean {
    const from = origin(move);
    if (!this.mayExposeKing(from)) return true;
    const to = target(move);
    const role = roleOf(this.squares[from]);
    const victim = role === PAWN && to === this.enPassant ? to - pawnStep(this.turn) : to;
    const king = role === KING ? to : this.kingOf(this.turn);
    const low = (this.sets[OCCUPIED] & ~bitOf(from, 0) & ~bitOf(victim, 0)) | bitOf(to, 0);
    const high = (this.sets[OCCUPIED + 1] & ~bitOf(from, 1) & ~bitOf(victim, 1)) | bitOf(to, 1);
    return !this.wouldBeAttacked(king, otherSide(this.turn), low, high, victim);
  }

  /** Whether `square` is all that may keep a bishop, rook or queen of `by` off the king. It is seldom true. */
  shields(square: Square, king: Square, by: ColourBit): boolean {
    return (
      anyBeyond(this.slidersOf(by, 0), this.slidersOf(by, 1), king, square) && this.isClear(square, king)
    );
  }

  private slidersOf(side: ColourBit, half: HalfBoard): number {
    const { sets } = this;
    return (
      (sets[2 * BISHOP + half] | sets[2 * ROOK + half] | sets[2 * QUEEN + half]) & this.occupiedBy(side, half)
    );
  }

  /** If `low` and `high` were the occupied squares, and the piece on `taken` were gone. */
  private wouldBeAttacked(square: Square, by: ColourBit, low: number, high: number, taken: Square): boolean {
    const { sets } = this;
    for (let half = 0; half < 2; half++) {
      const queens = sets[2 * QUEEN + half];
      const aimed =
        (sets[2 * PAWN + half] & sourcesOf(by | PAWN, square, half)) |
        (sets[2 * KNIGHT + half] & sourcesOf(KNIGHT, square, half)) |
        ((sets[2 * BISHOP + half] | queens) & sourcesOf(BISHOP, square, half)) |
        ((sets[2 * ROOK + half] | queens) & sourcesOf(ROOK, square, half)) |
        (sets[2 * KING + half] & sourcesOf(KING, square, half));
      for (let bits = aimed & this.occupiedBy(by, half) & ~bitOf(taken, half); bits !== 0; bits &= bits - 1) {
        if (isClearOf(low, high, firstSquare(bits, half), square)) return true;
      }
    }
    return false;
  }

  private take(square: Square): Piece {
    const piece = this.squares[square];
    this.squares[square] = EMPTY;
    this.toggle(square, piece);
    this.pieceCount--;
    return piece;
  }

  private toggle(square: Square, piece: Piece): void {
    const half = square >> 5;
    this.sets[OCCUPIED + half] ^= 1 << square;
    this.sets[2 * roleOf(piece) + half] ^= 1 << square;
    this.occupied[sideOf(piece) + half] ^= 1 << square;
    this.hashLow ^= ZOBRIST_LOW[piece * 64 + square];
    this.hashHigh ^= ZOBRIST_HIGH[piece * 64 + square];
  }
}
