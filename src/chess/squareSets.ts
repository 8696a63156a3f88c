import { BISHOP, BLACK, KING, KNIGHT, PAWN, type Piece, QUEEN, ROOK, WHITE } from './piece.js';
import { pawnAttacks, raysFrom, type Square } from './square.js';

/**
 * Sets of squares, as tables of bits. JavaScript's integers have 32, so a set takes two in a row: half 0
 * for ranks 1 to 4, and half 1 for the rest.
 */
export type HalfBoard = number;

function include(table: Int32Array, set: number, squares: readonly Square[]): void {
  for (const square of squares) table[2 * set + (square >> 5)] |= 1 << square;
}

const SOURCES = new Int32Array(2 * 16 * 64);
const BETWEEN = new Int32Array(2 * 64 * 64);
const BEYOND = new Int32Array(2 * 64 * 64);

for (let square = 0; square < 64; square++) {
  include(SOURCES, (WHITE | PAWN) * 64 + square, pawnAttacks(BLACK, square));
  include(SOURCES, (BLACK | PAWN) * 64 + square, pawnAttacks(WHITE, square));
  for (const role of [KNIGHT, BISHOP, ROOK, QUEEN, KING])
    for (const side of [WHITE, BLACK])
      include(SOURCES, (side | role) * 64 + square, raysFrom(role, square).flat());
  for (const ray of raysFrom(QUEEN, square)) {
    for (let i = 0; i < ray.length; i++) {
      include(BETWEEN, square * 64 + ray[i], ray.slice(0, i));
      include(BEYOND, square * 64 + ray[i], ray.slice(i + 1));
    }
  }
}

/** The squares from which the piece would attack `square` on an empty board. */
export function sourcesOf(piece: Piece, square: Square, half: HalfBoard): number {
  return SOURCES[2 * (piece * 64 + square) + half];
}

export function couldAttack(piece: Piece, from: Square, to: Square): boolean {
  return (sourcesOf(piece, to, from >> 5) & (1 << from)) !== 0;
}

/** Whether none of the squares in `low` and `high` lies between the two. Nothing lies within a knight's jump. */
export function isClearOf(low: number, high: number, from: Square, to: Square): boolean {
  const at = 2 * (from * 64 + to);
  return ((BETWEEN[at] & low) | (BETWEEN[at + 1] & high)) === 0;
}

/** Whether one of the squares in `low` and `high` lies on the line from `from` through `to`, past `to`. */
export function anyBeyond(low: number, high: number, from: Square, to: Square): boolean {
  const at = 2 * (from * 64 + to);
  return ((BEYOND[at] & low) | (BEYOND[at + 1] & high)) !== 0;
}

export function firstSquare(bits: number, half: HalfBoard): Square {
  return 32 * half + 31 - Math.clz32(bits & -bits);
}

/** The square's bit in that half; 0 if it is in the other. */
export function bitOf(square: Square, half: HalfBoard): number {
  return square >> 5 === half ? 1 << square : 0;
}
