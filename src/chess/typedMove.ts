import type { Board } from './board.js';
import { movesMeantBy } from './looseMove.js';
import type { Move } from './move.js';

/** A move as a phone types it: with its number perhaps, and in any letter case. `bc4` is a pawn's before a bishop's. */
export function parseTypedMove(board: Board, typed: string): Move | undefined {
  const text = typed.replace(/^\s*\d+\s*[.…]+|\s/g, '').replace(/^bb/, 'Bb');
  const lower = text.toLowerCase();
  const spellings = [text, lower, lower.replace(/^./, (letter) => letter.toUpperCase())];
  return spellings.map((word) => movesMeantBy(board, word)).find(({ length }) => length === 1)?.[0];
}
