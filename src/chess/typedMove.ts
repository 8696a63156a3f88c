import type { Board } from './board.js';
import { capitalised, movesMeantBy } from './looseMove.js';
import type { Move } from './move.js';
import { inEnglish, languagesOf } from './pieceLetters.js';

/** All that one move could mean as a phone types it: with its number or its dots, and in any language's letters. */
export function movesTyped(board: Board, typed: string): Move[] {
  const word = typed.replace(/\s/g, '').replace(/^\d*[.…]+/, '');
  // A small `d` is a pawn's file, and never a German queen.
  const lettered = /^[a-h]/.test(word) ? word : capitalised(word);
  const spellings = [word, ...languagesOf([lettered]).map((letters) => inEnglish(letters, lettered))];
  return [...new Set(spellings.flatMap((spelling) => movesMeantBy(board, spelling)))];
}
