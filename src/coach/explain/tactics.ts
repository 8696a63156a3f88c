import { afterPass, isDefended, pinnedTo, targetsOf } from '../../chess/attacks.js';
import type { Board } from '../../chess/board.js';
import { hasLegalMove, legalMoves } from '../../chess/legalMoves.js';
import type { Ply } from '../../chess/line.js';
import { capturedRole, movedRole, pawnValue } from '../../chess/material.js';
import { type Move, origin, target } from '../../chess/move.js';
import { EMPTY, PAWN, type Role, roleOf } from '../../chess/piece.js';
import type { Square } from '../../chess/square.js';

export interface PlacedPiece {
  readonly role: Role;
  readonly square: Square;
}

/** How a line wins its material. */
export type Tactic =
  | { readonly kind: 'undefended'; readonly piece: PlacedPiece }
  | { readonly kind: 'fork'; readonly by: Ply; readonly pieces: readonly PlacedPiece[] }
  /** The pin stands after the move `after`. */
  | { readonly kind: 'pin'; readonly after: Ply; readonly piece: PlacedPiece; readonly to: PlacedPiece };

function pieceOn(board: Board, square: Square): PlacedPiece {
  return { role: roleOf(board.squares[square]), square };
}

export function isMate(board: Board): boolean {
  return board.inCheck && !hasLegalMove(board);
}

function takesUndefended(board: Board, move: Move): boolean {
  const to = target(move);
  return (
    board.squares[to] !== EMPTY &&
    !isDefended(board, to) &&
    !board.after(move).isAttacked(to, board.after(move).turn)
  );
}

/** It takes a piece that is undefended, or worth more than the one that takes. */
export function takesAtProfit(board: Board, move: Move): boolean {
  return (
    takesUndefended(board, move) ||
    pawnValue(capturedRole(board, move) ?? EMPTY) > pawnValue(movedRole(board, move))
  );
}

/** The pieces that the move attacks and that cannot stay, if they are two or more and not all pawns. */
export function forkedBy({ before, move, after }: Ply): PlacedPiece[] {
  const value = pawnValue(movedRole(before, move));
  const pieces = targetsOf(after, target(move))
    .map((square) => pieceOn(after, square))
    .filter(({ role, square }) => pawnValue(role) > value || !isDefended(after, square));
  return pieces.length >= 2 && pieces.some(({ role }) => role !== PAWN) ? pieces : [];
}

/** Whether the reply would have mated, or won the same piece, if `played` had been a pass. */
export function wasThreatened(played: Ply, reply: Ply): boolean {
  const passed = afterPass(played.before);
  if (!passed || !legalMoves(passed).includes(reply.move)) return false;
  if (isMate(reply.after)) return isMate(passed.after(reply.move));
  return (
    takesAtProfit(passed, reply.move) &&
    capturedRole(passed, reply.move) === capturedRole(reply.before, reply.move)
  );
}

/** `winning` are the moves of the side that wins `role`. The tactic must be what wins it. */
export function tacticIn(winning: readonly Ply[], role: Role): Tactic | undefined {
  const capture = winning.find(({ before, move }) => capturedRole(before, move) === role);
  if (!capture) return undefined;
  const square = target(capture.move);
  const earlier = winning.slice(0, winning.indexOf(capture));
  const last = earlier.at(-1);
  if (!last)
    return takesUndefended(capture.before, capture.move)
      ? { kind: 'undefended', piece: { role, square } }
      : undefined;
  const pieces = target(last.move) === origin(capture.move) ? forkedBy(last) : [];
  if (pieces.some((piece) => piece.square === square && piece.role === role))
    return { kind: 'fork', by: last, pieces };
  const isStanding = last.after.squares[square] === capture.before.squares[square];
  const behind =
    isStanding && capture.before.squares[square] !== EMPTY ? pinnedTo(last.after, square) : undefined;
  return behind === undefined
    ? undefined
    : { kind: 'pin', after: last, piece: { role, square }, to: pieceOn(last.after, behind) };
}
