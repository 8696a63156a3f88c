import type { Board } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import { makePly, type Ply } from '../../chess/line.js';
import { movesMeantBy } from '../../chess/looseMove.js';
import { numberedMove } from '../../chess/notation.js';
import { inEnglish, languagesOf, type PieceLetters } from '../../chess/pieceLetters.js';
import { readFen } from '../../chess/typedFen.js';
import { sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { MAX_GAME_PLIES, MAX_NESTING } from '../limits.js';
import type { Chapter } from './chapter.js';

export interface ReadChapter extends Chapter {
  /** What was left out, and why. A slip costs the rest of its own variation, and no more. */
  readonly problems: readonly string[];
}

interface Branching {
  comment?: string;
  readonly next: Node[];
}

interface Node extends Branching {
  readonly ply: Ply;
  startingComment?: string;
  nags?: number[];
}

/** A place between two moves. */
interface Place {
  readonly branching: Branching;
  readonly board: Board;
  readonly index: number;
}

/** Where a variation has got to. */
interface Cursor {
  here: Place;
  /** Before the last move, which is where an alternative to it starts. */
  previous?: Place;
  last?: Node;
  waitingComment?: string;
  /** After a move that could not be played. Alternatives to that move still can. */
  isCut?: boolean;
}

const TOKEN = new RegExp(
  [
    String.raw`\[\s*(?<tag>\w+)\s+"(?<value>(?:\\.|[^\\\n]){0,500}?)"\s*\]`,
    String.raw`\{(?<comment>[^}]*)\}?`,
    ';(?<remark>.*)|^%.*',
    '(?<bracket>[()])',
    String.raw`\$(?<nag>\d+)`,
    String.raw`(?<result>1-0|0-1|1/2-1/2|\*)`,
    String.raw`\d+\s?[.…]+|[.…]+`,
    String.raw`(?<word>[^\s{}();$]+)`,
  ].join('|'),
  'gm',
);

/** In the order of their glyphs' numbers, from 1. */
const MOVE_SIGNS = ['!', '?', '!!', '??', '!?', '?!'];
const NULL_MOVES = ['--', 'Z0', '0000', '@@@@'];

function joined(first: string | undefined, second: string): string | undefined {
  return [first, second.trim()].filter(Boolean).join(' ') || undefined;
}

class ChapterReader {
  private readonly root: Branching = { next: [] };
  private readonly problems: string[] = [];
  private readonly outer: Cursor[] = [];
  private cursor: Cursor;

  constructor(
    private readonly tags: Readonly<Record<string, string>>,
    private readonly letters: PieceLetters | undefined,
  ) {
    const start = tags.FEN === undefined ? boardAfter() : readFen(tags.FEN);
    const isCut = typeof start === 'string';
    if (isCut) this.problems.push(`the starting position cannot be read: ${start}`);
    const board = isCut ? boardAfter() : start;
    const moveNumber = Number(tags.FEN?.trim().split(/\s+/)[5]) || 1;
    const index = 2 * (moveNumber - 1) + Number(board.colourToMove === 'black');
    this.cursor = { here: { branching: this.root, board, index }, isCut };
  }

  get chapter(): ReadChapter {
    return {
      tags: this.tags,
      comment: this.root.comment,
      variations: this.root.next,
      problems: this.problems,
    };
  }

  get isInMainLine(): boolean {
    return this.outer.length === 0;
  }

  comment(text: string): void {
    const { cursor } = this;
    if (cursor.isCut) return;
    if (cursor.last) cursor.last.comment = joined(cursor.last.comment, text);
    else if (!this.isInMainLine) cursor.waitingComment = joined(cursor.waitingComment, text);
    else this.root.comment = joined(this.root.comment, text);
  }

  nag(nag: number): void {
    const { last, isCut } = this.cursor;
    if (last && !isCut && nag > 0) last.nags = [...(last.nags ?? []), nag];
  }

  open(): void {
    const { here, previous, isCut } = this.cursor;
    const isTooDeep = this.outer.push(this.cursor) > MAX_NESTING;
    if (this.outer.length === MAX_NESTING + 1) this.problems.push(`variations are over ${MAX_NESTING} deep`);
    this.cursor = { here: previous ?? here, isCut: isTooDeep || (isCut && !previous) };
  }

  close(): void {
    this.cursor = this.outer.pop() ?? this.cursor;
  }

  /** A move, or a sign such as `+-` or `!?`. */
  word(written: string): void {
    const { cursor, letters } = this;
    const word = letters ? inEnglish(letters, written) : written;
    if (/[a-h][1-8]|[O0]-[O0]/i.test(word) || NULL_MOVES.includes(word)) {
      cursor.previous = cursor.isCut ? undefined : cursor.here;
      if (!cursor.isCut) this.play(word);
    }
    this.nag(MOVE_SIGNS.indexOf(/[!?]{1,2}$/.exec(word)?.[0] ?? '') + 1);
  }

  private play(word: string): void {
    const { cursor } = this;
    const { branching, board, index } = cursor.here;
    const moves = index < MAX_GAME_PLIES ? movesMeantBy(board, word) : [];
    if (moves.length !== 1) {
      const refusal = NULL_MOVES.includes(word) ? 'is a null move' : 'cannot be played';
      const cause = moves.length > 1 ? 'could be two moves' : refusal;
      this.problems.push(`${numberedMove({ san: word.slice(0, 20), index })} ${cause}`);
      cursor.isCut = true;
      return;
    }
    // A variation that repeats a move joins it.
    const known = branching.next.find(({ ply }) => ply.move === moves[0]);
    const node = known ?? { ply: makePly(board, index, moves[0]), next: [] };
    if (!known) branching.next.push(node);
    if (!cursor.last && cursor.waitingComment) node.startingComment = cursor.waitingComment;
    cursor.last = node;
    cursor.here = { branching: node, board: node.ply.after, index: index + 1 };
  }
}

function readIn(text: string, letters?: PieceLetters): ReadChapter[] {
  const readers: ChapterReader[] = [];
  let tags: Record<string, string> = {};
  let reader: ChapterReader | undefined;
  for (const { groups = {} } of text.matchAll(TOKEN)) {
    const { tag, value, comment, remark, bracket, nag, result, word } = groups;
    if (tag !== undefined) {
      reader = undefined;
      tags[tag] = value.replace(/\\(["\\])/g, '$1');
      continue;
    }
    if (!reader) {
      reader = new ChapterReader(tags, letters);
      readers.push(reader);
      tags = {};
    }
    if (word !== undefined) reader.word(word);
    else if (bracket === '(') reader.open();
    else if (bracket === ')') reader.close();
    else if (nag !== undefined) reader.nag(Number(nag));
    else if (result !== undefined && reader.isInMainLine) reader = undefined;
    else reader.comment(comment ?? remark ?? '');
  }
  return readers
    .map(({ chapter }) => chapter)
    .filter(
      (chapter) => Object.keys(chapter.tags).length + chapter.variations.length + chapter.problems.length > 0,
    );
}

/**
 * Every variation and comment of every game, in the language whose piece letters leave the fewest problems.
 * For the main lines of many games, `PgnParser` is far faster.
 */
export function readChapters(text: string): ReadChapter[] {
  const words = Array.from(text.matchAll(TOKEN), ({ groups }) => groups?.word ?? '');
  const readings = [...languagesOf(words), undefined].map((letters) => readIn(text, letters));
  return rankBy(readings, (chapters) => -sum(chapters.map(({ problems }) => problems.length)))[0];
}
