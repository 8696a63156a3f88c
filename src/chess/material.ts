import { sum } from '../stats/describe.js';
import type { Board } from './board.js';
import type { Colour } from './colour.js';
import { type Move, origin, target } from './move.js';
import { EMPTY, PAWN, type Role, roleOf, sideOf } from './piece.js';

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

/** In pawns: how far that colour is ahead. */
export function materialLead(board: Board, colour: Colour): number {
  const ofMover = sum(
    Array.from(board.squares, (piece) =>
      piece === EMPTY ? 0 : pawnValue(roleOf(piece)) * (sideOf(piece) === board.turn ? 1 : -1),
    ),
  );
  return colour === board.colourToMove ? ofMover : 0 - ofMover;
}
