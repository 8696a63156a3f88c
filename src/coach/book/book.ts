import type { Board, PositionKey } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { type Line, makePly, type Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';

export interface BookMove {
  readonly move: Move;
  /** The author's, with any drawings such as `[%cal Gf3d4]`. */
  readonly comment?: string;
  readonly nags?: readonly number[];
  /** It is kept, with what follows it, but is neither drilled nor expected in games. */
  readonly isOff?: boolean;
  /** Only the study that the book follows has brought it, so that study may take it back. */
  readonly isFromStudy?: boolean;
}

/** What a player means to play with one colour: both sides' moves, by the position that they are made in. */
export interface Book {
  readonly colour: Colour;
  /** The main move first. */
  readonly moves: ReadonlyMap<PositionKey, readonly BookMove[]>;
  /** What the author wrote before any move. */
  readonly preface?: string;
}

/** With the name that its export gives its owner. */
export interface OwnedBook {
  readonly player: string;
  readonly book: Book;
}

/** A position, and the last step of the shortest way to it. */
export interface BookPosition {
  readonly board: Board;
  readonly index: number;
  readonly moves: readonly BookMove[];
  readonly from?: { readonly position: BookPosition; readonly move: Move };
}

/** Twice what a professional keeps for one colour. */
export const MAX_BOOK_POSITIONS = 20_000;

export function emptyBook(colour: Colour): Book {
  return { colour, moves: new Map() };
}

export function movesOn(moves: readonly BookMove[] = []): BookMove[] {
  return moves.filter(({ isOff }) => !isOff);
}

/** All that the book reaches, each once and the earliest first. */
export function positionsIn(book: Book, which: 'all' | 'on'): BookPosition[] {
  const movesAt = (board: Board): readonly BookMove[] => {
    const moves = book.moves.get(board.key()) ?? [];
    return which === 'on' ? movesOn(moves) : moves;
  };
  const start = boardAfter();
  const found = new Map<PositionKey, BookPosition>([
    [start.key(), { board: start, index: 0, moves: movesAt(start) }],
  ]);
  for (const position of found.values()) {
    for (const { move } of position.moves) {
      const board = position.board.after(move);
      if (!found.has(board.key()))
        found.set(board.key(), {
          board,
          index: position.index + 1,
          moves: movesAt(board),
          from: { position, move },
        });
    }
  }
  return [...found.values()];
}

/** Those in which the book has a move for its own colour. */
export function answeredIn(book: Book, which: 'all' | 'on'): BookPosition[] {
  return positionsIn(book, which).filter(
    ({ board, moves }) => board.colourToMove === book.colour && moves.length > 0,
  );
}

export function movesTo(position: BookPosition): Move[] {
  const moves: Move[] = [];
  for (let { from } = position; from; from = from.position.from) moves.push(from.move);
  return moves.reverse();
}

/** The book's moves after the line, unless they are switched off. */
export function pliesAfter({ moves }: Book, line: Line): Ply[] {
  const board = line.at(-1)?.after ?? boardAfter();
  return movesOn(moves.get(board.key())).map(({ move }) => makePly(board, line.length, move));
}

export function entryOf({ moves }: Book, { before, move }: Ply): BookMove | undefined {
  return moves.get(before.key())?.find((each) => each.move === move);
}

/** Without whatever can no longer be reached. */
export function pruned(book: Book): Book {
  const kept = positionsIn(book, 'all').filter(({ moves }) => moves.length > 0);
  return { ...book, moves: new Map(kept.map(({ board, moves }) => [board.key(), moves])) };
}
