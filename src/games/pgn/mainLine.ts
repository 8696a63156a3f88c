import type { Board } from '../../chess/board.js';
import { BOOK_PLIES, type Opening, openingAt } from '../../chess/book.js';
import { boardAfter } from '../../chess/fen.js';
import { movesMeantBy } from '../../chess/looseMove.js';
import type { Move } from '../../chess/move.js';
import { numberedMove } from '../../chess/notation.js';
import { parseSanIn } from '../../chess/san.js';
import { MAX_GAME_PLIES } from '../limits.js';
import { isMoveLike, isNullMove, isRemark } from './words.js';

export interface MainLine {
  readonly moves: Move[];
  /** The indexes of the words that were not moves. */
  readonly remarks: number[];
  readonly board: Board;
  opening: Opening | undefined;
  /** Why the words were not played to their end. A null move ends the game's own moves, and is no fault. */
  stop:
    | {
        readonly kind: 'illegal move' | 'unreadable' | 'null move';
        readonly at: number;
        readonly cause: string;
      }
    | undefined;
}

const SHOWN_CHARACTERS = 20;

/** Text on lines of its own after the last move, such as the next game's title. */
function isTrailingText(text: string, words: readonly number[], from: number): boolean {
  if (from > 0 && !/[\r\n][ \t]*$/.test(text.slice(words[from - 1], words[from]))) return false;
  for (let i = from; i < words.length; i += 2) {
    const word = text.slice(words[i], words[i + 1]);
    if (isMoveLike(word) || /^\w{1,3}\d/.test(word)) return false;
  }
  return from > 0 || !/\d\.\s*$/.test(text.slice(Math.max(0, words[0] - 4), words[0]));
}

/** For a word that is not plain SAN: the move that it means, or else whether to go on. */
function interpret(
  line: MainLine,
  text: string,
  words: readonly number[],
  i: number,
): Move | 'skip' | 'stop' {
  const [at, word] = [words[i], text.slice(words[i], words[i + 1])];
  const meant = movesMeantBy(line.board, word);
  if (meant.length === 1) return meant[0];
  const shown = numberedMove(word.slice(0, SHOWN_CHARACTERS), line.moves.length);
  // Straight after a move's number, `N` is a knight that has lost its square.
  const isPiece = /^[ND]$/.test(word) && /\.\s*$/.test(text.slice(Math.max(0, at - 4), at));
  if (isNullMove(word))
    line.stop = { kind: 'null move', at, cause: `it is read up to the null move ${shown}` };
  else if (isRemark(word) && !isPiece) return 'skip';
  else if (meant.length > 1)
    line.stop = { kind: 'illegal move', at, cause: `${shown} could be more than one move` };
  else if (isMoveLike(word)) line.stop = { kind: 'illegal move', at, cause: `${shown} cannot be played` };
  else if (!isTrailingText(text, words, i))
    line.stop = { kind: 'illegal move', at, cause: `${shown} is not a move` };
  return 'stop';
}

/** Plays a scanned game's words from the start, and names the opening by the last position that is in the book. */
export function playWords(text: string, words: readonly number[]): MainLine {
  const line: MainLine = { moves: [], remarks: [], board: boardAfter(), opening: undefined, stop: undefined };
  const { moves, board } = line;
  for (let i = 0; i < words.length; i += 2) {
    const move = parseSanIn(board, text, words[i], words[i + 1]) ?? interpret(line, text, words, i);
    if (move === 'stop') break;
    if (move === 'skip') {
      line.remarks.push(i / 2);
      continue;
    }
    if (moves.length === MAX_GAME_PLIES) {
      line.stop = { kind: 'unreadable', at: words[i], cause: `it has over ${MAX_GAME_PLIES / 2} moves` };
      break;
    }
    board.play(move);
    if (moves.push(move) <= BOOK_PLIES) line.opening = openingAt(board) ?? line.opening;
  }
  return line;
}
