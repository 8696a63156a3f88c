import type { Board } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import { movesMeantBy } from '../../chess/looseMove.js';
import type { Move } from '../../chess/move.js';
import { numberedMove } from '../../chess/notation.js';
import { LAST_NAMED_PLY, type Opening, openingAt } from '../../chess/openingNames.js';
import { inEnglish, languagesOf, type PieceLetters } from '../../chess/pieceLetters.js';
import { parseSanIn } from '../../chess/san.js';
import { range, rankBy } from '../../stats/group.js';
import { MAX_GAME_PLIES } from '../limits.js';
import type { ScannedGame } from './scanner.js';
import type { Spans, Text } from './text.js';
import { isMoveLike, isNullMove, isRemark } from './words.js';

export interface MainLine {
  readonly moves: Move[];
  /** The indexes of the words that were not moves. */
  readonly remarks: number[];
  readonly board: Board;
  opening: Opening | undefined;
  /** A word began with `P`, which may be a Dutch knight. */
  hasPawnLetter: boolean;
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
/** What stands in for a move, where a word is none. */
const SKIP = -1;
const STOP = -2;

/** Text on lines of its own after the last move, such as the next game's title. */
function isTrailingText(text: string, words: Spans, from: number): boolean {
  if (from > 0 && !/[\r\n][ \t]*$/.test(text.slice(words.end(from - 1), words.start(from)))) return false;
  for (let i = from; i < words.length; i++) {
    const word = words.slice(text, i);
    if (isMoveLike(word) || /^\w{1,3}\d/.test(word)) return false;
  }
  return from > 0 || !/\d\.\s*$/.test(text.slice(Math.max(0, words.start(0) - 4), words.start(0)));
}

/** A move that spaces have pulled apart, as in `e2 - e4` or `♘ f3`. Its other words count as remarks. */
function rejoined(line: MainLine, text: string, words: Spans, i: number): Move | undefined {
  for (const more of [[i + 1], [i + 1, i + 2]]) {
    const meant = movesMeantBy(line.board, [i, ...more].map((each) => words.slice(text, each)).join(''));
    if (meant.length !== 1 || (more.length === 1 && !isMoveLike(words.slice(text, i + 1)))) continue;
    line.remarks.push(...more);
    return meant[0];
  }
  return undefined;
}

/** For a word that is not plain SAN: the move that it means, or else whether to go on. */
function interpret(
  line: MainLine,
  ply: number,
  text: string,
  words: Spans,
  i: number,
  letters: PieceLetters | undefined,
): Move | typeof SKIP | typeof STOP {
  const at = words.start(i);
  const word = words.slice(text, i);
  const meant = movesMeantBy(line.board, letters ? inEnglish(letters, word) : word);
  if (meant.length === 1) return meant[0];
  const shown = numberedMove({ san: word.slice(0, SHOWN_CHARACTERS), index: ply });
  // Straight after a move's number, `N` is a knight that has lost its square.
  const isPiece = /^[ND]$/.test(word) && /\.\s*$/.test(text.slice(Math.max(0, at - 4), at));
  const whole =
    isPiece || /^(?:[KQRB♔-♟]|[KQRBN♔-♟]?[a-h][1-8][-x]?)$/.test(word)
      ? rejoined(line, text, words, i)
      : undefined;
  if (whole !== undefined) return whole;
  if (isNullMove(word))
    line.stop = { kind: 'null move', at, cause: `it is read up to the null move ${shown}` };
  else if (isRemark(word) && !isPiece) return SKIP;
  else if (meant.length > 1)
    line.stop = { kind: 'illegal move', at, cause: `${shown} could be more than one move` };
  else if (isMoveLike(word)) line.stop = { kind: 'illegal move', at, cause: `${shown} cannot be played` };
  else if (!isTrailingText(text, words, i))
    line.stop = { kind: 'illegal move', at, cause: `${shown} is not a move` };
  return STOP;
}

const LETTER_P = 'P'.charCodeAt(0);
const START = boardAfter();
const board = boardAfter();

/** Plays a scanned game's words from the start, and names the opening by the last position that has a name. */
function playIn({ text, codes }: Text, words: Spans, letters?: PieceLetters): MainLine {
  const moves = new Array<Move>(words.length);
  const line: MainLine = {
    moves,
    remarks: [],
    board: board.copyFrom(START),
    opening: undefined,
    hasPawnLetter: false,
    stop: undefined,
  };
  let ply = 0;
  for (let i = 0; i < words.length; i++) {
    if (line.remarks.length > 0 && i <= line.remarks[line.remarks.length - 1]) continue;
    if (codes[words.start(i)] === LETTER_P) line.hasPawnLetter = true;
    const plain = letters ? undefined : parseSanIn(board, codes, words.start(i), words.end(i));
    const move = plain ?? interpret(line, ply, text, words, i, letters);
    if (move === STOP) break;
    if (move === SKIP) line.remarks.push(i);
    else if (ply === MAX_GAME_PLIES) {
      line.stop = {
        kind: 'unreadable',
        at: words.start(i),
        cause: `it has over ${MAX_GAME_PLIES / 2} moves`,
      };
      break;
    } else {
      board.play(move);
      moves[ply++] = move;
      if (ply <= LAST_NAMED_PLY) line.opening = openingAt(board) ?? line.opening;
    }
  }
  if (ply < moves.length) moves.length = ply;
  return line;
}

/** In English, or else in the language whose letters take the game furthest. The board is valid until the next call. */
export function playWords(source: Text, words: Spans): MainLine {
  const english = playIn(source, words);
  if (english.stop?.kind !== 'illegal move' && !english.hasPawnLetter) return english;
  const count = Math.min(words.length, MAX_GAME_PLIES);
  const languages = languagesOf(range(count).map((i) => words.slice(source.text, i)));
  if (languages.length === 0) return english;

  const readings = languages.map((letters) => ({ letters, moves: playIn(source, words, letters).moves }));
  const [best, ...others] = rankBy(readings, ({ moves }) => moves.length);
  if (best.moves.length < english.moves.length) return playIn(source, words);
  const line = playIn(source, words, best.letters);
  const isRival = ({ moves }: typeof best): boolean =>
    moves.length === best.moves.length && String(moves) !== String(best.moves);
  if (!others.some(isRival)) return line;
  return {
    ...line,
    moves: [],
    stop: {
      kind: 'illegal move',
      at: words.start(0),
      cause: 'its piece letters fit more than one language, so write them in English',
    },
  };
}

/** Where the move numbers first part from the moves, if they have not met again by the last. */
export function misnumberedAt(
  { text }: Text,
  { words, numbers }: ScannedGame,
  { remarks }: MainLine,
): number | undefined {
  const isWrong = (index: number, passed: number): boolean => {
    const plies = passed - remarks.filter((remark) => remark < passed).length;
    return passed < words.length && Number(numbers.slice(text, index)) !== 1 + (plies >> 1);
  };
  const last = numbers.length - 1;
  let passed = words.length;
  while (last >= 0 && passed > 0 && words.start(passed - 1) > numbers.start(last)) passed--;
  if (last < 0 || !isWrong(last, passed)) return undefined;
  for (let index = 0, before = 0; ; index++) {
    while (before < words.length && words.start(before) < numbers.start(index)) before++;
    if (isWrong(index, before)) return numbers.start(index);
  }
}
