import { range } from '../stats/group.js';
import { squaresOf } from './attacks.js';
import type { Board } from './board.js';
import { BISHOP, type ColourBit, KNIGHT, PAWN, WHITE } from './piece.js';
import { fileOf, parseSquare, rankOf, type Square } from './square.js';

export const CENTRE: readonly Square[] = ['d4', 'e4', 'd5', 'e5'].map(parseSquare);

/** The square as that side sees it, named as for White: Black's `f2` is f7. */
export function squareFor(side: ColourBit, name: string): Square {
  return side === WHITE ? parseSquare(name) : parseSquare(name) ^ 56;
}

/** From 1, the side's own back rank, to 8. */
export function rankFor(side: ColourBit, square: Square): number {
  return side === WHITE ? rankOf(square) + 1 : 8 - rankOf(square);
}

/** 0 for the d- and e-files, up to 3 for the edges. */
export function filesFromCentre(square: Square): number {
  return Math.abs(fileOf(square) - 3.5) - 0.5;
}

export function pawnsOnFile(board: Board, side: ColourBit, file: number): Square[] {
  return squaresOf(board, side, PAWN).filter((square) => fileOf(square) === file);
}

export function doubledPawns(board: Board, side: ColourBit): Square[] {
  return range(8).flatMap((file) => {
    const pawns = pawnsOnFile(board, side, file);
    return pawns.length > 1 ? pawns : [];
  });
}

export function isolatedPawns(board: Board, side: ColourBit): Square[] {
  const pawns = squaresOf(board, side, PAWN);
  return pawns.filter((pawn) => !pawns.some((other) => Math.abs(fileOf(other) - fileOf(pawn)) === 1));
}

/** Whether no pawn of that side can ever attack the square. */
export function isHole(board: Board, side: ColourBit, square: Square): boolean {
  return !squaresOf(board, side, PAWN).some(
    (pawn) => Math.abs(fileOf(pawn) - fileOf(square)) === 1 && rankFor(side, pawn) < rankFor(side, square),
  );
}

export function hasBishopPair(board: Board, side: ColourBit): boolean {
  return squaresOf(board, side, BISHOP).length > 1;
}

const HOMES = [
  ['b1', KNIGHT],
  ['c1', BISHOP],
  ['f1', BISHOP],
  ['g1', KNIGHT],
] as const;

/** The knights and bishops that stand where they start. */
export function undevelopedPieces(board: Board, side: ColourBit): Square[] {
  return HOMES.filter(([name, role]) => board.squares[squareFor(side, name)] === (side | role)).map(
    ([name]) => squareFor(side, name),
  );
}

export function mayCastle({ castling }: Board, side: ColourBit): boolean {
  return (castling & (side === WHITE ? 0b0011 : 0b1100)) !== 0;
}

export function isKingInCentre(board: Board, side: ColourBit): boolean {
  return [3, 4, 5].includes(fileOf(board.kingOf(side)));
}
