import type { Board, PositionKey } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import { movesMeantBy } from '../../chess/looseMove.js';
import type { Move } from '../../chess/move.js';
import { numberedMove } from '../../chess/notation.js';
import { inEnglish, languagesOf, type PieceLetters } from '../../chess/pieceLetters.js';
import { parseSan } from '../../chess/san.js';
import { readFen } from '../../chess/typedFen.js';
import { Failure } from '../../problem.js';
import { rankBy } from '../../stats/group.js';
import { MAX_BOOK_FILE_MOVES, MAX_GAME_PLIES, MAX_NESTING } from '../limits.js';
import { type Token, tokensIn } from './tokens.js';
import { isNullMove } from './words.js';

/** A move of a chapter, with all that follows it. It has no boards, since a course has tens of thousands. */
export interface ChapterMove {
  readonly move: Move;
  /** Its place in the game, counted from 0. */
  readonly index: number;
  readonly before: PositionKey;
  readonly after: PositionKey;
  /** As written, with any drawings such as `[%cal Gf3d4]`. */
  comments?: string[];
  /** Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on. */
  nags?: number[];
  /** The first goes on with the main line. */
  readonly next: ChapterMove[];
}

/** One game of a PGN, which in a study is a chapter. */
export interface ReadChapter {
  readonly tags: Readonly<Record<string, string>>;
  /** Before the first move. */
  readonly comments: readonly string[];
  readonly next: readonly ChapterMove[];
  /** Why a line stops early. A slip costs the rest of its own variation, and no more. */
  readonly slips: readonly string[];
  /** What was read, but could have been meant otherwise. */
  readonly doubts: readonly string[];
}

/** A place between two moves. */
interface Place {
  readonly next: ChapterMove[];
  readonly board: Board;
  readonly index: number;
}

/** Where a variation has got to. */
interface Cursor {
  here: Place;
  /** Before the last move, which is where an alternative to it starts. */
  previous?: Place;
  last?: ChapterMove;
  /** Those that stand before the variation's first move. */
  waitingComments?: string[];
  /** After a move that could not be played. Alternatives to that move still can. */
  isCut?: boolean;
}

type MoveNumber = Extract<Token, { kind: 'number' }>;

const START = boardAfter();
/** In the order of their glyphs' numbers, from 1. */
const MOVE_SIGNS = ['!', '?', '!!', '??', '!?', '?!'];
const LAST_NAG = 255;
/** With a square or castling in it; or a move that has lost its square to a typing error, such as `Nf9`. */
const MEANT_AS_MOVE = /[a-h][1-8]|^[O0О]\p{Pd}?[O0О](?!\p{L}{2})|^[KQRBN]x?[a-z]\d\W*$/iu;
const DASHES = /^\p{Pd}{1,3}[+!?]*$/u;
const SHOWN_CHARACTERS = 20;
/** A file's language is told from this much of its start. */
const LANGUAGE_SAMPLE = 200_000;

class ChapterReader {
  /** With every repetition, and those that could not be played. */
  moves: number = 0;
  private readonly comments: string[] = [];
  private readonly slips: Set<string> = new Set();
  private readonly doubts: Set<string> = new Set();
  private readonly outer: Cursor[] = [];
  /** The places of the main line, or of the row that has taken over from it. */
  private readonly mainLine: Place[];
  private readonly hasStart: boolean;
  private cursor: Cursor;
  /** Open variations beyond the deepest that is read. */
  private tooDeep: number = 0;
  /** The one that stands straight before the next word. */
  private number: MoveNumber | undefined;
  /** How far the author's numbers are ahead of the board's, as where a FEN has no counters. */
  private lead: number | undefined;

  constructor(
    private readonly tags: Readonly<Record<string, string>>,
    private readonly letters: PieceLetters | undefined,
  ) {
    const start = tags.FEN?.trim() ? readFen(tags.FEN) : START;
    const isCut = typeof start === 'string';
    if (isCut) this.slips.add(`the starting position cannot be read: ${start}`);
    const board = isCut ? START : start;
    const moveNumber = Math.max(1, Number.parseInt(tags.FEN?.trim().split(/\s+/)[5], 10) || 1);
    const here = { next: [], board, index: 2 * (moveNumber - 1) + Number(board.colourToMove === 'black') };
    this.cursor = { here, isCut };
    this.mainLine = [here];
    this.hasStart = !isCut;
    if (board === START) this.lead = 0;
  }

  get isInMainLine(): boolean {
    return this.outer.length === 0;
  }

  finish(): ReadChapter {
    if (!this.isInMainLine)
      this.doubts.add('a bracket ( is never closed, so all that follows is a variation');
    const { tags, comments } = this;
    return { tags, comments, next: this.mainLine[0].next, slips: [...this.slips], doubts: [...this.doubts] };
  }

  read(token: Token): void {
    if (token.kind === 'number') this.number = token;
    else if (token.kind === '(') this.open();
    else if (token.kind === ')') this.close();
    else if (this.tooDeep > 0) return;
    else if (token.kind === 'word') this.word(token.text);
    else if (token.kind === 'comment') this.comment(token.text.trim());
    else if (token.kind === 'nag') this.nag(token.nag);
    else if (token.kind === 'unclosedComment') this.cut('a comment lacks its closing brace }');
    else if (token.kind === 'unopenedComment') this.cut('a comment lacks its opening brace {');
  }

  private cut(cause: string): void {
    this.slips.add(cause);
    this.cursor.isCut = true;
  }

  private comment(text: string): void {
    const { cursor } = this;
    if (cursor.isCut || text === '') return;
    if (cursor.last) {
      cursor.last.comments ??= [];
      cursor.last.comments.push(text);
    } else (cursor.waitingComments ?? this.comments).push(text);
  }

  private nag(nag: number): void {
    const { last, isCut } = this.cursor;
    if (last && !isCut && nag > 0 && nag <= LAST_NAG && !last.nags?.includes(nag))
      last.nags = [...(last.nags ?? []), nag];
  }

  private open(): void {
    if (this.outer.length === MAX_NESTING) {
      this.slips.add(`variations are over ${MAX_NESTING} deep`);
      this.tooDeep++;
      return;
    }
    const { here, previous, isCut } = this.cursor;
    this.outer.push(this.cursor);
    this.cursor = { here: previous ?? here, isCut: isCut && !previous, waitingComments: [] };
  }

  private close(): void {
    if (this.tooDeep > 0) this.tooDeep--;
    else this.cursor = this.outer.pop() ?? this.cursor;
  }

  /** A move, or a sign such as `+-` or `!?`. */
  private word(written: string): void {
    const { letters, number } = this;
    this.number = undefined;
    const word = letters ? inEnglish(letters, written) : written;
    if (this.isPass(word, number)) this.play(word, [], 'is a null move');
    else if (MEANT_AS_MOVE.test(word)) {
      if (number && this.isInMainLine) this.followNumber(number, word);
      const { here, isCut } = this.cursor;
      const moves = isCut ? [] : this.movesAt(here, word);
      this.play(word, moves, moves.length > 1 ? 'could be two moves' : 'cannot be played');
    }
    this.nag(MOVE_SIGNS.indexOf(/[!?]{1,2}$/.exec(word.slice(-2))?.[0] ?? '') + 1);
  }

  /** Dashes also stand for White's move where only Black's is written, as in `4. - Nf6`. */
  private isPass(word: string, number: MoveNumber | undefined): boolean {
    if (!DASHES.test(word)) return isNullMove(word);
    const { index } = this.cursor.here;
    return number ? number.index - (this.lead ?? 0) !== index - 1 : /^\p{Pd}{2}/u.test(word);
  }

  private movesAt({ board, index }: Place, word: string): Move[] {
    if (index - this.mainLine[0].index >= MAX_GAME_PLIES) return [];
    const move = parseSan(board, word);
    return move === undefined ? movesMeantBy(board, word) : [move];
  }

  /** People write a line to a row. One whose number goes back branches off there. */
  private followNumber(number: MoveNumber, word: string): void {
    const { here, isCut } = this.cursor;
    const [start] = this.mainLine;
    this.lead ??= 2 * (Math.floor(number.index / 2) - Math.floor(here.index / 2));
    const ply = number.index - this.lead - start.index;
    const earlier = ply === 0 || number.startsRow ? this.mainLine[ply] : undefined;
    if (!earlier || !this.hasStart || (earlier === here && !isCut)) return;
    const isPlayable = (place: Place): boolean => this.movesAt(place, word).length > 0;
    // Some give Black's move White's number.
    const isAnswer = earlier.index === here.index - 1 && (isPlayable(here) || !isPlayable(earlier));
    if ((isAnswer && !isCut) || !(isPlayable(earlier) || (ply === 0 && number.startsRow))) return;
    if (ply > 0) this.doubts.add(`${this.shown(word, earlier)} starts a row, and is read as another line`);
    this.mainLine.length = ply + 1;
    this.cursor = { here: earlier };
  }

  private shown(word: string, { index }: Place): string {
    return numberedMove({ san: word.slice(0, SHOWN_CHARACTERS), index });
  }

  /** `refusal` says why, unless there is exactly one move. */
  private play(word: string, moves: readonly Move[], refusal: string): void {
    const { cursor } = this;
    const { here } = cursor;
    this.moves++;
    cursor.previous = cursor.isCut ? undefined : here;
    if (cursor.isCut) return;
    if (moves.length !== 1) return void this.cut(`${this.shown(word, here)} ${refusal}`);

    const [move] = moves;
    const board = here.board.after(move);
    // A variation that repeats a move joins it.
    const known = here.next.find((each) => each.move === move);
    const node = known ?? { move, index: here.index, before: here.board.key(), after: board.key(), next: [] };
    if (!known) here.next.push(node);
    const isFirst = !cursor.last;
    cursor.last = node;
    cursor.here = { next: node.next, board, index: here.index + 1 };
    if (isFirst) for (const text of cursor.waitingComments ?? []) this.comment(text);
    if (this.isInMainLine) this.mainLine.push(cursor.here);
  }
}

function* chaptersIn(name: string, text: string, letters: PieceLetters | undefined): Generator<ReadChapter> {
  let tags: Record<string, string> | undefined;
  let reader: ChapterReader | undefined;
  let moves = 0;
  function* finished(): Generator<ReadChapter> {
    const chapter = reader?.finish();
    moves += reader?.moves ?? 0;
    reader = undefined;
    if (chapter && (chapter.next.length + chapter.slips.length > 0 || Object.keys(chapter.tags).length > 0))
      yield chapter;
  }
  for (const token of tokensIn(text)) {
    if (token.kind === 'tag') {
      if (reader) yield* finished();
      tags ??= {};
      tags[token.name] = token.value;
      continue;
    }
    reader ??= new ChapterReader(tags ?? {}, letters);
    tags = undefined;
    if (token.kind === 'result' && reader.isInMainLine) yield* finished();
    else reader.read(token);
    if (moves + (reader?.moves ?? 0) > MAX_BOOK_FILE_MOVES)
      throw new Failure({ kind: 'unusableBook', name, cause: 'tooLarge' });
  }
  yield* finished();
}

/** The one whose piece letters leave the fewest slips; nothing for English. */
function languageOf(name: string, text: string): PieceLetters | undefined {
  const sample = text.slice(0, LANGUAGE_SAMPLE);
  const words = Array.from(tokensIn(sample), (token) => (token.kind === 'word' ? token.text : ''));
  const languages = languagesOf(words);
  const slipsIn = (letters: PieceLetters | undefined): number =>
    [...chaptersIn(name, sample, letters)].flatMap(({ slips }) => slips).length;
  return languages.length > 0 ? rankBy([...languages, undefined], (each) => -slipsIn(each))[0] : undefined;
}

/**
 * Every variation and comment of every game. `name` is the file's, for a refusal.
 * For the main lines of many games, `PgnParser` is far faster.
 */
export function readChapters(name: string, text: string): Generator<ReadChapter> {
  return chaptersIn(name, text, languageOf(name, text));
}

export function mainLineOf({ next }: ReadChapter): ChapterMove[] {
  const line: ChapterMove[] = [];
  for (let node = next.at(0); node; node = node.next.at(0)) line.push(node);
  return line;
}

/** Each after the move before it, and after the alternatives that are written ahead of it. */
export function everyMoveIn({ next }: Pick<ReadChapter, 'next'>): ChapterMove[] {
  const moves: ChapterMove[] = [];
  const waiting = next.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    moves.push(node);
    waiting.push(...node.next.toReversed());
  }
  return moves;
}
