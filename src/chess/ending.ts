import { hasLegalMove } from './legalMoves.js';
import { endOf, type Line } from './line.js';
import { BISHOP, EMPTY, KING, KNIGHT, roleOf } from './piece.js';
import { isCapture, isPawnMove } from './ply.js';

export type Ending = 'mate' | 'stalemate' | 'repetition' | 'fiftyMoves' | 'insufficientMaterial';

const FIFTY_MOVES = 100;

/** Why the game is over, if it is. A draw that could be claimed is taken. */
export function endingOf(line: Line): Ending | undefined {
  const board = endOf(line);
  if (!hasLegalMove(board)) return board.inCheck ? 'mate' : 'stalemate';
  if (line.filter(({ before }) => before.key() === board.key()).length >= 2) return 'repetition';
  const lastProgress = line.findLastIndex((ply) => isCapture(ply) || isPawnMove(ply));
  if (line.length - 1 - lastProgress >= FIFTY_MOVES) return 'fiftyMoves';
  const roles = Array.from(board.squares, roleOf).filter((role) => role !== EMPTY && role !== KING);
  const cannotMate = roles.length <= 1 && roles.every((role) => role === KNIGHT || role === BISHOP);
  return cannotMate ? 'insufficientMaterial' : undefined;
}
