import { boardAfter } from './fen.js';
import { legalMoves } from './legalMoves.js';
import type { Move } from './move.js';

/** Under three characters a move, for places as small as a button's id. */
export function makeLineCode(moves: readonly Move[]): string {
  const bytes = Buffer.alloc(2 * moves.length);
  for (const [ply, move] of moves.entries()) bytes.writeUInt16LE(move, 2 * ply);
  return bytes.toString('base64url');
}

/** Nothing unless it is a legal line. */
export function parseLineCode(code: string): Move[] | undefined {
  const bytes = Buffer.from(code, 'base64url');
  const board = boardAfter();
  const moves: Move[] = [];
  for (let at = 0; at + 1 < bytes.length; at += 2) {
    const move = legalMoves(board).find((each) => each === bytes.readUInt16LE(at));
    if (move === undefined) return undefined;
    board.play(move);
    moves.push(move);
  }
  return moves;
}
