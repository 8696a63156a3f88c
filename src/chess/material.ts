import { sum } from '../stats/describe.js';
import type { Board } from './board.js';
import { type Move, origin, target } from './move.js';
import { EMPTY, PAWN, type Role, roleOf } from './piece.js';

/** In pawns, by role. The king outweighs everything. */
const VALUES = [0, 1, 3, 3, 5, 9, 100];

export function pawnValue(role: Role): number {
  return VALUES[role];
}

export function materialOf(roles: readonly Role[]): number {
  return sum(roles.map(pawnValue));
}

export function movedRole(board: Board, move: Move): Role {
  return roleOf(board.squares[origin(move)]);
}

export function capturedRole(board: Board, move: Move): Role | undefined {
  if (movedRole(board, move) === PAWN && target(move) === board.enPassant) return PAWN;
  return board.squares[target(move)] === EMPTY ? undefined : roleOf(board.squares[target(move)]);
}
