import { BISHOP, type ColourBit, KING, KNIGHT, QUEEN, ROOK, type Role, WHITE } from './piece.js';

/** 0 is a1, 1 is b1, 63 is h8. */
export type Square = number;
export const NO_SQUARE = -1;

export function fileOf(square: Square): number {
  return square & 7;
}

export function rankOf(square: Square): number {
  return square >> 3;
}

export function squareAt(file: number, rank: number): Square {
  return file >= 0 && file < 8 && rank >= 0 && rank < 8 ? rank * 8 + file : NO_SQUARE;
}

export function midway(from: Square, to: Square): Square {
  return (from + to) >> 1;
}

export function parseSquare(name: string): Square {
  return squareAt(name.charCodeAt(0) - 97, name.charCodeAt(1) - 49);
}

export function makeSquare(square: Square): string {
  return `${'abcdefgh'[fileOf(square)]}${rankOf(square) + 1}`;
}

type Step = readonly [files: number, ranks: number];

/** The squares in one direction, nearest first. A knight's or king's ray is one square long. */
type Ray = readonly Square[];

function raysBySquare(steps: readonly Step[], range: number): Ray[][] {
  return Array.from({ length: 64 }, (_, from) =>
    steps
      .map(([files, ranks]) =>
        Array.from({ length: range }, (_, i) =>
          squareAt(fileOf(from) + files * (i + 1), rankOf(from) + ranks * (i + 1)),
        ).filter((square) => square !== NO_SQUARE),
      )
      .filter((ray) => ray.length > 0),
  );
}

function quarterTurns([x, y]: Step): Step[] {
  return [
    [x, y],
    [-y, x],
    [-x, -y],
    [y, -x],
  ];
}

const STRAIGHT = quarterTurns([1, 0]);
const DIAGONAL = quarterTurns([1, 1]);

const RAYS: Ray[][][] = [];
RAYS[KNIGHT] = raysBySquare([...quarterTurns([1, 2]), ...quarterTurns([2, 1])], 1);
RAYS[BISHOP] = raysBySquare(DIAGONAL, 7);
RAYS[ROOK] = raysBySquare(STRAIGHT, 7);
RAYS[QUEEN] = raysBySquare([...STRAIGHT, ...DIAGONAL], 7);
RAYS[KING] = raysBySquare([...STRAIGHT, ...DIAGONAL], 1);

const WHITE_PAWN_ATTACKS = raysBySquare(
  [
    [-1, 1],
    [1, 1],
  ],
  1,
).map((rays) => rays.flat());
const BLACK_PAWN_ATTACKS = raysBySquare(
  [
    [-1, -1],
    [1, -1],
  ],
  1,
).map((rays) => rays.flat());

/** For every role but the pawn. */
export function raysFrom(role: Role, square: Square): readonly Ray[] {
  return RAYS[role][square];
}

export function pawnAttacks(side: ColourBit, square: Square): readonly Square[] {
  return (side === WHITE ? WHITE_PAWN_ATTACKS : BLACK_PAWN_ATTACKS)[square];
}
