import { range } from '../stats/group.js';
import { Board } from './board.js';
import { BISHOP, type ColourBit, EMPTY, KING, otherSide, QUEEN, ROOK, roleOf, sideOf } from './piece.js';
import { NO_SQUARE, raysFrom, type Square } from './square.js';
import { couldAttack } from './squareSets.js';

const SQUARES: readonly Square[] = range(64);

export function attacks(board: Board, from: Square, to: Square): boolean {
  return couldAttack(board.squares[from], from, to) && board.isClear(from, to);
}

function holdsManOf(board: Board, square: Square, side: ColourBit): boolean {
  return board.squares[square] !== EMPTY && sideOf(board.squares[square]) === side;
}

/** Where the enemy pieces stand that the piece on this square attacks. */
export function targetsOf(board: Board, from: Square): Square[] {
  const enemy = otherSide(sideOf(board.squares[from]));
  return SQUARES.filter((to) => holdsManOf(board, to, enemy) && attacks(board, from, to));
}

export function isDefended(board: Board, square: Square): boolean {
  return board.isAttacked(square, sideOf(board.squares[square]));
}

/** The king or queen that the piece on this square alone shields from a lesser piece. */
export function pinnedTo(board: Board, square: Square): Square | undefined {
  const side = sideOf(board.squares[square]);
  const nearest = raysFrom(QUEEN, square).flatMap(
    (ray) => ray.find((each) => board.squares[each] !== EMPTY) ?? [],
  );
  const isPinning = (from: Square, behind: Square): boolean => {
    const shielded = roleOf(board.squares[behind]);
    const role = roleOf(board.squares[from]);
    const isSlider = role === BISHOP || role === ROOK || (role === QUEEN && shielded === KING);
    return (
      isSlider &&
      shielded >= QUEEN &&
      attacks(board, from, square) &&
      raysFrom(role, from).some((ray) => ray.includes(square) && ray.includes(behind))
    );
  };
  return nearest.find(
    (behind) =>
      holdsManOf(board, behind, side) &&
      nearest.some((from) => holdsManOf(board, from, otherSide(side)) && isPinning(from, behind)),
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
