/** A colour as the board stores it: the bit that is set in Black's pieces. */
export type ColourBit = typeof WHITE | typeof BLACK;
export const WHITE = 0;
export const BLACK = 8;

export type Role = number;
export const PAWN = 1;
export const KNIGHT = 2;
export const BISHOP = 3;
export const ROOK = 4;
export const QUEEN = 5;
export const KING = 6;

/** `side | role`, or `EMPTY`. */
export type Piece = number;
export const EMPTY = 0;

/** FEN letters, indexed by piece. */
export const PIECE_LETTERS = '.PNBRQK..pnbrqk';

export function roleOf(piece: Piece): Role {
  return piece & 7;
}

export function sideOf(piece: Piece): ColourBit {
  return (piece & BLACK) as ColourBit;
}

export function otherSide(side: ColourBit): ColourBit {
  return (side ^ BLACK) as ColourBit;
}

/** What a pawn's step adds to its square. */
export function pawnStep(side: ColourBit): number {
  return side === WHITE ? 8 : -8;
}
