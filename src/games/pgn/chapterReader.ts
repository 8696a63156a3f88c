import type { Board, PositionKey } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import { capitalised, movesMeantBy } from '../../chess/looseMove.js';
import type { Move } from '../../chess/move.js';
import { numberedMove } from '../../chess/notation.js';
import type { PieceLetters } from '../../chess/pieceLetters.js';
import { parseSan } from '../../chess/san.js';
import { readFen } from '../../chess/typedFen.js';
import { translated } from '../../chess/typedMove.js';
import { MAX_GAME_PLIES, MAX_NESTING } from '../limits.js';
import type { MovetextPart, Word } from './movetext.js';
import { isDashedPass } from './wordKinds.js';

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
  /** The one after its moves, which may be all that it has. */
  readonly result?: string;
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
  readonly parent?: Place;
}

/** Where a variation has got to. */
interface Cursor {
  here: Place;
  /** Before the last move, which is where an alternative to it starts. */
  previous?: Place;
  last?: ChapterMove;
  /** Those that stand before the variation's first move. */
  waitingComments?: string[];
  /** After the move that the variation follows, since some write the replies to a move in brackets. */
  fork?: Place;
  /** By how many plies the last number was wrong. Those after it often are too. */
  drift?: number;
  /** The last move that a sentence mentioned here. */
  quoted?: string;
  /** After a move that could not be played. Alternatives to that move still can. */
  isCut?: boolean;
}

const START = boardAfter();
/** In the order of their glyphs' numbers, from 1. */
const MOVE_SIGNS = ['!', '?', '!!', '??', '!?', '?!'];
const LAST_NAG = 255;
const SHOWN_CHARACTERS = 20;
/** How far back a number may lead, other than to the start. It keeps the search for its place short. */
const MAX_PLIES_BACK = 200;
/** A row with fewer moves is a row of a score sheet, and one with more has been wrapped. */
const ROW_AS_LINE = { least: 3, most: 12 };

function shown(word: string, index: number): string {
  return numberedMove({ san: word.slice(0, SHOWN_CHARACTERS), index });
}

/** Builds one chapter's tree from the parts of its text. */
export class ChapterReader {
  /** With every repetition, and those that could not be played. */
  moves: number = 0;
  result: string | undefined;
  private readonly comments: string[] = [];
  private readonly slips: Set<string> = new Set();
  private readonly doubts: Set<string> = new Set();
  private readonly outer: Cursor[] = [];
  /** Moves in sentences, which could have been played there. */
  private readonly mentions: { place: Place; move: Move; word: string }[] = [];
  private readonly start: Place;
  private readonly hasStart: boolean;
  private cursor: Cursor;
  /** Open variations beyond the deepest that is read. */
  private tooDeep: number = 0;
  /** How far the author's numbers are ahead of the board's, as where a FEN has no counters. */
  private lead: number | undefined;
  private hasNumbers: boolean = false;
  private hasSmallLetters: boolean = false;
  private movesInRow: number = 0;

  constructor(
    private readonly tags: Readonly<Record<string, string>>,
    private readonly letters: PieceLetters | undefined,
  ) {
    const start = /\w/.test(tags.FEN ?? '') ? readFen(tags.FEN) : START;
    const isCut = typeof start === 'string';
    if (isCut) this.slips.add(`the starting position cannot be read: ${start}`);
    const board = isCut ? START : start;
    const moveNumber = Math.max(1, Number.parseInt(tags.FEN?.trim().split(/\s+/)[5], 10) || 1);
    this.start = { next: [], board, index: 2 * (moveNumber - 1) + Number(board.colourToMove === 'black') };
    this.cursor = { here: this.start, isCut };
    this.hasStart = !isCut;
    if (board === START) this.lead = 0;
  }

  get isInMainLine(): boolean {
    return this.outer.length === 0;
  }

  finish(): ReadChapter {
    const { tags, result, comments, slips, doubts } = this;
    if (!this.isInMainLine) doubts.add('a bracket ( is never closed, so all that follows is a variation');
    for (const { place, move, word } of this.mentions)
      if (!place.next.some((each) => each.move === move))
        doubts.add(`${shown(word, place.index)} stands in a sentence, and is not read as a move`);
    return { tags, result, comments, next: this.start.next, slips: [...slips], doubts: [...doubts] };
  }

  read(part: MovetextPart): void {
    if (part.kind === '(') this.open();
    else if (part.kind === ')') this.close();
    else if (this.tooDeep > 0) return;
    else if ('startsRow' in part) this.word(part);
    else if (part.kind === 'comment') this.comment(part.text.trim());
    else if (part.kind === 'nag') this.nag(part.nag);
    else if (part.kind === 'unclosedComment') this.cut('a comment lacks its closing brace }');
    else if (part.kind === 'unopenedComment') this.cut('a comment lacks its opening brace {');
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
    const { here, previous, isCut, drift } = this.cursor;
    this.outer.push(this.cursor);
    const fork = isCut ? undefined : here;
    this.cursor = { here: previous ?? here, isCut: isCut && !previous, waitingComments: [], fork, drift };
  }

  private close(): void {
    if (this.tooDeep > 0) this.tooDeep--;
    else if (this.isInMainLine) this.doubts.add('a bracket ) closes no variation');
    else this.cursor = this.outer.pop() ?? this.cursor;
  }

  private word(word: Word): void {
    const { kind, number } = word;
    const text = this.letters ? translated(this.letters, word.text) : word.text;
    const { index } = this.cursor.here;
    const ahead = number === undefined ? undefined : number - (this.lead ?? 0) - index;
    // Dashes also stand for White's move where only Black's is written, as in `4. - Nf6`.
    const isPass = kind === 'dash' && (ahead === undefined ? isDashedPass(text) : ahead !== -1);
    if (kind === 'null' || isPass) this.refuse(`${shown(text, index)} is a null move`);
    else if (kind === 'prose' && ahead === 0) this.refuse(`${shown(text, index)} is not a move`);
    else if (kind === 'quoted' || (kind === 'titled' && ahead === 0)) this.mention(text);
    else if (kind === 'move') this.move({ ...word, text });
    if (kind !== 'move' && kind !== 'sign') return;
    const [sign = ''] = /[!?]{1,2}/.exec(text.normalize('NFKC')) ?? [];
    this.nag(MOVE_SIGNS.indexOf(sign) + 1);
  }

  private mention(word: string): void {
    const { cursor } = this;
    this.moves++;
    const [move] = cursor.isCut ? [] : this.movesAt(cursor.here, word);
    if (move === undefined) return;
    cursor.quoted = word;
    this.mentions.push({ place: cursor.here, move, word });
  }

  private move(word: Word): void {
    const { text, number, startsRow } = word;
    if (number === undefined && startsRow && !this.hasNumbers) this.followRow(text);
    const misfit = number === undefined ? undefined : this.followNumber(word, number);
    this.movesInRow = startsRow ? 1 : this.movesInRow + 1;
    if (misfit) this.refuse(misfit);
    else this.play(text);
  }

  private movesAt({ board, index }: Place, word: string): Move[] {
    if (index - this.start.index >= MAX_GAME_PLIES) return [];
    const move = parseSan(board, word);
    return move === undefined ? movesMeantBy(board, word) : [move];
  }

  private canPlay(place: Place | undefined, word: string): place is Place {
    return place !== undefined && this.hasStart && this.movesAt(place, word).length > 0;
  }

  private moveTo(here: Place): void {
    const { last, waitingComments } = this.cursor;
    this.cursor = { here, waitingComments: last && waitingComments ? [] : waitingComments };
  }

  private placeBack(plies: number): Place | undefined {
    let place: Place | undefined = this.cursor.here;
    if (place.index - plies === this.start.index) return this.start;
    if (plies < 0 || plies > MAX_PLIES_BACK) return undefined;
    for (let left = plies; left > 0; left--) place = place?.parent;
    return place;
  }

  /** Without numbers, only the moves tell whether a row starts another line. */
  private followRow(word: string): void {
    const { start, movesInRow } = this;
    const { here, isCut } = this.cursor;
    if (!this.isInMainLine || (here === start && !isCut) || !this.canPlay(start, word)) return;
    const canGoOn = !isCut && this.canPlay(here, word);
    const goesOn = canGoOn && (movesInRow < ROW_AS_LINE.least || movesInRow > ROW_AS_LINE.most);
    const reading = goesOn ? 'the next move' : 'another line';
    if (canGoOn)
      this.doubts.add(
        `${word.slice(0, SHOWN_CHARACTERS)} starts a row without a number, and is read as ${reading}`,
      );
    if (!goesOn) this.moveTo(start);
  }

  /** Goes to the place that the number gives. If the move would fall to the wrong side, it says why. */
  private followNumber({ text, startsRow }: Word, number: number): string | undefined {
    const { cursor } = this;
    const { here, isCut, fork, quoted, drift = 0 } = cursor;
    this.hasNumbers = true;
    this.lead ??= 2 * (Math.floor(number / 2) - Math.floor(here.index / 2));
    const ahead = number - this.lead - here.index;
    if (ahead === 0) cursor.drift = 0;
    if (!isCut && (ahead === 0 || ahead === drift)) return undefined;
    if (ahead - drift === 1 && !isCut && !cursor.last && fork !== here && this.canPlay(fork, text))
      return void this.moveTo(fork);
    if (ahead - drift === 1 && quoted) return void this.play(quoted);

    const earlier = this.placeBack(-ahead);
    const fitsHere = !isCut && this.canPlay(here, text);
    const fitsEarlier = this.canPlay(earlier, text);
    // Some give Black's move White's number.
    const isAnswer = number % 2 === 0 && (ahead === -1 || ahead - drift === -1);
    if (isAnswer && !isCut && (fitsHere || !fitsEarlier)) return undefined;
    const isOtherSide = ahead % 2 !== 0;
    const isRestart = earlier === this.start && this.hasStart && (startsRow || fitsEarlier);
    const goesBack = fitsEarlier && (startsRow || (!isCut && (isOtherSide || !fitsHere)));
    const written = shown(text, here.index + ahead);
    if (earlier && (isRestart || goesBack)) {
      if (!isRestart && (this.isInMainLine || (fitsHere && !isOtherSide)))
        this.doubts.add(
          `${written} ${startsRow ? 'starts a row' : 'goes back'}, and is read as another line`,
        );
      return void this.moveTo(earlier);
    }
    if (isOtherSide) return ahead > 0 ? `a move is missing before ${written}` : `${written} cannot be played`;
    if (fitsHere)
      this.doubts.add(`${written} does not fit its number, and is read as ${shown(text, here.index)}`);
    cursor.drift = ahead;
    return undefined;
  }

  private refuse(cause: string): void {
    const { cursor } = this;
    this.moves++;
    cursor.previous = cursor.isCut ? undefined : cursor.here;
    if (!cursor.isCut) this.cut(cause);
  }

  /** Where `nf6` is a knight's move, `bxc3` may be a bishop's. */
  private doubtSmallLetter(word: string, move: Move): void {
    const { here } = this.cursor;
    this.hasSmallLetters ||= /^[kqrn]/.test(word);
    if (!this.hasSmallLetters || !word.startsWith('b')) return;
    if (this.movesAt(here, capitalised(word)).some((other) => other !== move))
      this.doubts.add(`${shown(word, here.index)} could be the bishop's move, and is read as the pawn's`);
  }

  private play(word: string): void {
    const { cursor } = this;
    const { here } = cursor;
    const moves = cursor.isCut ? [] : this.movesAt(here, word);
    if (moves.length !== 1)
      return void this.refuse(
        `${shown(word, here.index)} ${moves.length > 1 ? 'could be two moves' : 'cannot be played'}`,
      );

    const [move] = moves;
    this.moves++;
    this.doubtSmallLetter(word, move);
    const board = here.board.after(move);
    // A variation that repeats a move joins it.
    const known = here.next.find((each) => each.move === move);
    const node = known ?? { move, index: here.index, before: here.board.key(), after: board.key(), next: [] };
    if (!known) here.next.push(node);
    const isFirst = !cursor.last;
    cursor.previous = here;
    cursor.last = node;
    cursor.quoted = undefined;
    cursor.here = { next: node.next, board, index: here.index + 1, parent: here };
    if (isFirst) for (const text of cursor.waitingComments ?? []) this.comment(text);
  }
}
