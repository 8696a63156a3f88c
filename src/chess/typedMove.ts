import { Failure } from '../base/problem.js';
import type { Board } from './board.js';
import { legalMoves } from './legalMoves.js';
import { movesMeantBy } from './looseMove.js';
import type { Move } from './move.js';
import { makeSan } from './notation.js';
import { inEnglish, languagesOf, type PieceLetters } from './pieceLetters.js';

/** A small `d` is a pawn's file, and never a German queen. */
function withCapital(word: string): string {
  if (/^[i-z]/.test(word)) return word.charAt(0).toUpperCase() + word.slice(1);
  return /^[A-Z]{2}/.test(word) ? word.charAt(0) + word.slice(1).toLowerCase() : word;
}

/** As `languagesOf`, in any letter case. */
export function languagesTyped(words: readonly string[]): PieceLetters[] {
  return languagesOf(words.map(withCapital));
}

export function translated(letters: PieceLetters, word: string): string {
  return inEnglish(letters, withCapital(word));
}

/**
 * All that one move could mean as a phone types it: with its number or its dots, and in any language's letters
 * unless `letters` says which.
 */
export function movesTyped(board: Board, typed: string, letters?: PieceLetters): Move[] {
  const word = typed
    .normalize('NFKC')
    .replace(/[\s\p{Cf}`*"“”]/gu, '')
    .replace(/^(?:\d*\.+|[1-9]\d*\)?)/, '');
  const spellings = letters
    ? [translated(letters, word)]
    : [word, ...languagesTyped([word]).map((each) => translated(each, word))];
  return [...new Set(spellings.flatMap((spelling) => movesMeantBy(board, spelling)))];
}

export function typedMove(board: Board, typed: string): Move {
  const moves = movesTyped(board, typed);
  if (moves.length !== 1)
    throw new Failure({ kind: 'illegalMove', typed, meanings: moves.map((move) => makeSan(board, move)) });
  return moves[0];
}

/** From a button's number or typed text. Nothing for a number that is no legal move. */
export function givenMove(board: Board, given: number | string): Move | undefined {
  return typeof given === 'string'
    ? typedMove(board, given)
    : legalMoves(board).find((each) => each === given);
}
