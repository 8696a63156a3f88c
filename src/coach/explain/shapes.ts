import { targetsOf } from '../../chess/attacks.js';
import type { Ply } from '../../chess/line.js';
import { target } from '../../chess/move.js';
import { KING, PAWN, roleOf } from '../../chess/piece.js';
import { takesAtProfit } from '../../chess/ply.js';
import { isPawnPush, pawnPush } from './ideas/centre.js';
import { forkTrick } from './ideas/threat.js';
import { forkedBy } from './tactics/fork.js';

/** What the board shows of a mistake, whatever the opening: about the move that was missed, or else about the reply. */
export const SHAPES = ['forkTrick', 'freeCapture', 'fork', 'pawnAttack', 'pawnBreak', 'hanging'] as const;

export type Shape = (typeof SHAPES)[number];

/** The start of the line that was missed, and the reply to the move that was played. */
interface Lines {
  readonly best: readonly Ply[];
  readonly reply: Ply | undefined;
}

function rolesAttackedByPush(ply: Ply): number[] {
  if (!isPawnPush(ply)) return [];
  return targetsOf(ply.after, target(ply.move)).map((square) => roleOf(ply.after.squares[square]));
}

const TESTS: Record<Shape, (lines: Lines) => boolean> = {
  forkTrick: ({ best: [ply, ...rest] }) => forkTrick({ ply, rest, previous: undefined }) !== undefined,
  freeCapture: ({ best: [ply] }) => takesAtProfit(ply),
  fork: ({ best: [ply] }) => forkedBy(ply).length > 0,
  pawnAttack: ({ best: [ply] }) => rolesAttackedByPush(ply).some((role) => role !== PAWN && role !== KING),
  pawnBreak: ({ best: [ply] }) => pawnPush({ ply })?.kind === 'centreBreak',
  hanging: ({ reply }) => reply !== undefined && takesAtProfit(reply),
};

export function hasShape(lines: Lines, shape: Shape): boolean {
  return TESTS[shape](lines);
}
