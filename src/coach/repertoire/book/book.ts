import type { Board, PositionKey } from '../../../chess/board.js';
import { type Colour, moverAt } from '../../../chess/colour.js';
import { boardAfter } from '../../../chess/fen.js';
import { endOf, type Line, makePly, type Ply } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';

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

/**
 * What a player means to play with one colour: both sides' moves, by the position that they are made in, the main
 * move first. It answers for one position at a time, so that its size costs a reader nothing.
 */
export interface Book {
  readonly colour: Colour;
  readonly moves: { get(position: PositionKey): readonly BookMove[] | undefined };
}

/** All of it in memory, to be changed or exported. */
export interface WholeBook extends Book {
  readonly moves: ReadonlyMap<PositionKey, readonly BookMove[]>;
  /** What the author wrote before any move. */
  readonly preface?: string;
}

/** A position, and the last step of the shortest way to it. */
export interface BookPosition {
  readonly key: PositionKey;
  /** How many plies that way has. */
  readonly index: number;
  readonly moves: readonly BookMove[];
  readonly from?: { readonly position: BookPosition; readonly move: Move };
}

export type Positions = ReadonlyMap<PositionKey, BookPosition>;

export function emptyBook(colour: Colour): WholeBook {
  return { colour, moves: new Map() };
}

export function isEmpty({ moves }: Book): boolean {
  return !moves.get(boardAfter().key())?.length;
}

export function movesOn(moves: readonly BookMove[] = []): BookMove[] {
  return moves.filter(({ isOff }) => !isOff);
}

export function entryAt({ moves }: Book, position: PositionKey, move: Move): BookMove | undefined {
  return moves.get(position)?.find((each) => each.move === move);
}

export function entryOf(book: Book, { before, move }: Ply): BookMove | undefined {
  return entryAt(book, before.key(), move);
}

/** The book's moves after the line, unless they are switched off. */
export function pliesAfter({ moves }: Book, line: Line): Ply[] {
  const board = endOf(line);
  return movesOn(moves.get(board.key())).map(({ move }) => makePly(board, line.length, move));
}

/** All that the book reaches, the earliest first. Only the boards of one ply are held at a time. */
export function positionsIn(book: Book, which: 'all' | 'on'): Positions {
  const found = new Map<PositionKey, BookPosition>();
  let frontier: [BookPosition, Board][] = [];
  const reach = (board: Board, from?: BookPosition['from']): void => {
    const key = board.key();
    if (found.has(key)) return;
    const all = book.moves.get(key) ?? [];
    const moves = which === 'on' && all.some(({ isOff }) => isOff) ? movesOn(all) : all;
    const position = { key, index: from ? from.position.index + 1 : 0, moves, from };
    found.set(key, position);
    if (moves.length > 0) frontier.push([position, board]);
  };
  reach(boardAfter());
  while (frontier.length > 0) {
    const reached = frontier;
    frontier = [];
    for (const [position, board] of reached)
      for (const { move } of position.moves) reach(board.after(move), { position, move });
  }
  return found;
}

/** Those in which that colour is to move, and has a move. */
export function answeredAmong(positions: Positions, colour: Colour): BookPosition[] {
  return [...positions.values()].filter(({ index, moves }) => moverAt(index) === colour && moves.length > 0);
}

export function answeredIn(book: Book, which: 'all' | 'on'): BookPosition[] {
  return answeredAmong(positionsIn(book, which), book.colour);
}

export function movesTo(position: BookPosition): Move[] {
  const moves: Move[] = [];
  for (let { from } = position; from; from = from.position.from) moves.push(from.move);
  return moves.reverse();
}

/** Only what can be reached by any move, or by those that are switched on. */
export function pruned(book: WholeBook, which: 'all' | 'on' = 'all'): WholeBook {
  const kept = [...positionsIn(book, which).values()].filter(({ moves }) => moves.length > 0);
  return { ...book, moves: new Map(kept.map(({ key, moves }) => [key, moves])) };
}
