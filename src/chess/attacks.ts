import { range } from '../stats/group.js';
import { Board } from './board.js';
import { BISHOP, type ColourBit, EMPTY, otherSide, QUEEN, type Role, roleOf, sideOf } from './piece.js';
import { NO_SQUARE, raysFrom, type Square } from './square.js';
import { couldAttack, firstSquare } from './squareSets.js';

/** With the role `EMPTY`, it is a square alone. */
export interface PlacedPiece {
  readonly role: Role;
  readonly square: Square;
}

export function pieceOn(board: Board, square: Square): PlacedPiece {
  return { role: roleOf(board.squares[square]), square };
}

/** Where that side's pieces stand, or those of one role. */
export function squaresOf(board: Board, side: ColourBit, role?: Role): Square[] {
  const squares: Square[] = [];
  for (const half of range(2)) {
    const set = role === undefined ? board.occupiedBy(side, half) : board.setOf(side | role, half);
    for (let bits = set; bits !== 0; bits &= bits - 1) squares.push(firstSquare(bits, half));
  }
  return squares;
}

export function attacks(board: Board, from: Square, to: Square): boolean {
  return couldAttack(board.squares[from], from, to) && board.isClear(from, to);
}

export function attackersOf(board: Board, square: Square, side: ColourBit): Square[] {
  return squaresOf(board, side).filter((from) => attacks(board, from, square));
}

/** Where the enemy pieces stand that the piece on this square attacks. */
export function targetsOf(board: Board, from: Square): Square[] {
  return squaresOf(board, otherSide(sideOf(board.squares[from]))).filter((to) => attacks(board, from, to));
}

export function isDefended(board: Board, square: Square): boolean {
  return board.isAttacked(square, sideOf(board.squares[square]));
}

/** A bishop, rook or queen, the enemy piece that it attacks, and the enemy piece behind that. */
export interface XRay {
  readonly slider: PlacedPiece;
  readonly front: PlacedPiece;
  readonly behind: PlacedPiece;
}

/** Those of that side's pieces. */
export function xRaysOf(board: Board, side: ColourBit): XRay[] {
  const isEnemy = (square: Square | undefined): boolean =>
    square !== undefined && sideOf(board.squares[square]) !== side;
  return squaresOf(board, side)
    .map((square) => pieceOn(board, square))
    .filter(({ role }) => role >= BISHOP && role <= QUEEN)
    .flatMap((slider) =>
      raysFrom(slider.role, slider.square)
        .map((ray) => ray.filter((square) => board.squares[square] !== EMPTY))
        .filter(([front, behind]) => isEnemy(front) && isEnemy(behind))
        .map(([front, behind]) => ({ slider, front: pieceOn(board, front), behind: pieceOn(board, behind) })),
    );
}

/** The same position with the other side to move, which shows what it threatens. Nothing in check. */
export function afterPass(board: Board): Board | undefined {
  if (board.inCheck) return undefined;
  const passed = new Board().copyFrom(board);
  passed.turn = otherSide(board.turn);
  passed.enPassant = NO_SQUARE;
  return passed;
}

/** The attackers, and the bishops, rooks and queens that stand behind one of them and would take next. */
export function bearersOn(board: Board, square: Square, side: ColourBit): Square[] {
  const direct = attackersOf(board, square, side);
  const isBehind = (from: Square): boolean =>
    couldAttack(board.squares[from], from, square) &&
    raysFrom(QUEEN, square).some((ray) => {
      const [first, second] = ray.filter((each) => board.squares[each] !== EMPTY);
      return second === from && direct.includes(first);
    });
  return [...direct, ...squaresOf(board, side).filter(isBehind)];
}
