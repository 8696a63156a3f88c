import { targetsOf } from '../../chess/attacks.js';
import type { Ply } from '../../chess/line.js';
import { target } from '../../chess/move.js';
import { KING, PAWN, roleOf } from '../../chess/piece.js';
import { isCapture, isPawnMove, takesAtProfit } from '../../chess/ply.js';
import { fileOf } from '../../chess/square.js';
import { forkedBy } from './tactics/fork.js';

/** What the board shows of a mistake, whatever the opening: about the move that was missed, or else about the reply. */
export const SHAPES = ['forkTrick', 'freeCapture', 'fork', 'pawnAttack', 'pawnBreak', 'hanging'] as const;

export type Shape = (typeof SHAPES)[number];

/** The start of the line that was missed, and the reply to the move that was played. */
interface Lines {
  readonly best: readonly Ply[];
  readonly reply: Ply | undefined;
}

const CENTRE_FILES = { from: 2, to: 5 };

function rolesAttackedByPush(ply: Ply): number[] {
  if (!isPawnMove(ply) || isCapture(ply)) return [];
  return targetsOf(ply.after, target(ply.move)).map((square) => roleOf(ply.after.squares[square]));
}

function isForkTrick([offer, recapture, fork]: readonly (Ply | undefined)[]): boolean {
  if (!offer || !recapture || !fork) return false;
  const isTakenBack = isCapture(offer) && !isPawnMove(offer) && target(recapture.move) === target(offer.move);
  return isTakenBack && isPawnMove(fork) && forkedBy(fork).length > 0;
}

function isPawnBreak(ply: Ply): boolean {
  const file = fileOf(target(ply.move));
  return file >= CENTRE_FILES.from && file <= CENTRE_FILES.to && rolesAttackedByPush(ply).includes(PAWN);
}

const TESTS: Record<Shape, (lines: Lines) => boolean> = {
  forkTrick: ({ best }) => isForkTrick(best),
  freeCapture: ({ best: [ply] }) => takesAtProfit(ply),
  fork: ({ best: [ply] }) => forkedBy(ply).length > 0,
  pawnAttack: ({ best: [ply] }) => rolesAttackedByPush(ply).some((role) => role !== PAWN && role !== KING),
  pawnBreak: ({ best: [ply] }) => isPawnBreak(ply),
  hanging: ({ reply }) => reply !== undefined && takesAtProfit(reply),
};

export function hasShape(lines: Lines, shape: Shape): boolean {
  return TESTS[shape](lines);
}
