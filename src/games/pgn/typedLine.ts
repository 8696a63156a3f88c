import { boardAfter, isStartFen } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import { makeSan, numberedMove } from '../../chess/notation.js';
import type { PieceLetters } from '../../chess/pieceLetters.js';
import { languagesTyped, movesTyped } from '../../chess/typedMove.js';
import { MAX_GAME_PLIES } from '../limits.js';
import { tokensIn } from './tokens.js';
import { isDashedPass, kindOf } from './wordKinds.js';
import { isRemark } from './words.js';

/** It has no moves if it cannot be read, and then a `fault` unless it does not even start like a line. */
interface TypedLine {
  readonly moves: readonly Move[];
  readonly fault?: string;
}

interface TypedWord {
  readonly text: string;
  /** The ply, from 0, that the number before it gives. */
  readonly number?: number;
}

const SHOWN_CHARACTERS = 20;
/** Spaces may pull a move apart, as in `e2 - e4` or `♘ f3`. */
const WORDS_OF_A_MOVE = [1, 2, 3];

/** Those of the main line, or what is wrong with the text around them. */
function wordsIn(typed: string): TypedWord[] | string {
  const words: TypedWord[] = [];
  let depth = 0;
  let number: number | undefined;
  for (const token of tokensIn(typed)) {
    if (token.kind === 'unclosedComment') return 'a comment is never closed';
    if (token.kind === 'tag' && token.name === 'FEN' && !isStartFen(token.value))
      return 'it starts from a set position';
    if (token.kind === '(') depth++;
    else if (token.kind === ')') depth = Math.max(0, depth - 1);
    else if (depth > 0) continue;
    else if (token.kind === 'result' && words.length > 0) break;
    else if (token.kind === 'number') number = token.index;
    else if (token.kind === 'word') {
      words.push({ text: token.text, number });
      number = undefined;
    }
  }
  return depth > 0 ? 'a variation is never closed' : words;
}

function playThrough(words: readonly TypedWord[], letters: PieceLetters | undefined): TypedLine {
  const board = boardAfter();
  const moves: Move[] = [];
  for (let at = 0; at < words.length; at++) {
    const { text, number } = words[at];
    const refused = (cause: string, index: number = moves.length): TypedLine => ({
      moves: [],
      fault: `${numberedMove({ san: text.slice(0, SHOWN_CHARACTERS), index })} ${cause}`,
    });
    if (isDashedPass(text) || kindOf(text) === 'null') return refused('is a null move');
    if (isRemark(text) && !(number !== undefined && /^[ND]$/.test(text))) continue;
    const spelt = (count: number): string =>
      words.slice(at, at + count).reduce((all, word) => all + word.text, '');
    const count = WORDS_OF_A_MOVE.find((each) => movesTyped(board, spelt(each), letters).length > 0);
    if (count === undefined && kindOf(text) === 'move') return refused('cannot be played');
    if (count === undefined) return at > 0 || number !== undefined ? refused('is not a move') : { moves: [] };
    const meant = movesTyped(board, spelt(count), letters);
    if (meant.length > 1)
      return refused(
        `could be ${meant
          .map((move) => makeSan(board, move))
          .sort()
          .join(' or ')}`,
      );
    // Some give Black's move White's number.
    if (number !== undefined && number !== moves.length && number !== moves.length - (moves.length % 2))
      return refused('does not fit its number, so a move may be missing', number);
    if (moves.length === MAX_GAME_PLIES)
      return { moves: [], fault: `it has over ${MAX_GAME_PLIES / 2} moves` };
    board.play(meant[0]);
    moves.push(meant[0]);
    at += count - 1;
  }
  return { moves };
}

/** A line from the first move, as somebody typed it. Each move is read as in a drill, unless the whole line shows its language. */
export function readTypedLine(typed: string): TypedLine {
  const words = wordsIn(typed);
  if (typeof words === 'string') return { moves: [], fault: words };
  const readings = languagesTyped(words.map(({ text }) => text))
    .map((letters) => playThrough(words, letters))
    .filter(({ moves }) => moves.length > 0);
  return new Set(readings.map(({ moves }) => moves.join())).size === 1
    ? readings[0]
    : playThrough(words, undefined);
}
