import type { PositionKey } from '../../../chess/board.js';
import { type Colour, moverAt } from '../../../chess/colour.js';
import type { Ply } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import type { Clash } from '../chosenMoves.js';
import { type BookMove, entryAt, movesTo, type Positions, positionsIn, type WholeBook } from './book.js';

/** The database stores it, so its kinds and fields keep their names. `move` is numbered SAN. */
export type ChangeCause =
  | { readonly kind: 'import' | 'replace'; readonly name: string }
  | { readonly kind: 'add' | 'off' | 'remove'; readonly move: string }
  | { readonly kind: 'build' | 'empty' | 'update' | 'unfollow' };

/** What one book drills and another does not. */
export interface Surplus {
  /** Of the book's own colour. */
  readonly moves: number;
  /** The first few, each up to the move with which it leaves the other book. */
  readonly lines: readonly (readonly Move[])[];
}

export interface Difference {
  readonly added: Surplus;
  readonly lost: Surplus;
  /** On moves that both have. */
  readonly comments: number;
}

/** A step in a book's history. */
export interface BookChange {
  readonly id: number;
  readonly colour: Colour;
  readonly madeAtMs: number;
  readonly cause: ChangeCause;
  readonly difference: Difference;
}

/** What came of a command that was to change a book. */
export interface Changed {
  readonly colour: Colour;
  /** Absent if all stays as it was. */
  readonly change?: BookChange;
  /** The book as it was, after a change that takes lines away. */
  readonly oldPgn?: string;
}

export interface Undone {
  /** The one that was asked for, after all that came later. */
  readonly changes: readonly BookChange[];
  /** Otherwise the member has yet to agree to the later ones. */
  readonly isUndone: boolean;
  /** Of the book as it now is. */
  readonly positions: number;
  readonly lastChange: BookChange | undefined;
}

/** The positions that a change rewrites, with their moves as they were. */
export interface Reversal {
  readonly moves: readonly (readonly [PositionKey, readonly BookMove[]])[];
  readonly preface?: string;
}

/** For each colour. */
export const KEPT_CHANGES = 10;
export const KEPT_CHANGE_DAYS = 60;

const SHOWN = { lines: 3, plies: 30 };

function isSameMove(a: BookMove, b: BookMove): boolean {
  return (
    a.move === b.move &&
    a.comment === b.comment &&
    a.nags?.join() === b.nags?.join() &&
    !a.isOff === !b.isOff &&
    !a.isFromStudy === !b.isFromStudy
  );
}

export function reversalOf(before: WholeBook, after: WholeBook): Reversal {
  const moves: [PositionKey, readonly BookMove[]][] = [];
  for (const position of new Set([...before.moves.keys(), ...after.moves.keys()])) {
    const [old, fresh] = [before, after].map((book) => book.moves.get(position) ?? []);
    if (old.length !== fresh.length || old.some((each, i) => !isSameMove(each, fresh[i])))
      moves.push([position, old]);
  }
  return { moves, preface: before.preface };
}

export function reversed(book: WholeBook, reversal: Reversal): WholeBook {
  const moves = new Map(book.moves);
  for (const [position, old] of reversal.moves) {
    if (old.length > 0) moves.set(position, old);
    else moves.delete(position);
  }
  return { ...book, moves, preface: reversal.preface };
}

function surplusOf(positions: Positions, other: Positions, colour: Colour): Surplus {
  const lines: Move[][] = [];
  let moves = 0;
  for (const position of positions.values()) {
    const shared = other.get(position.key);
    for (const { move } of position.moves) {
      if (shared?.moves.some((each) => each.move === move)) continue;
      if (moverAt(position.index) === colour) moves++;
      if (shared && lines.length < SHOWN.lines && position.index < SHOWN.plies)
        lines.push([...movesTo(position), move]);
    }
  }
  return { moves, lines };
}

export function differenceBetween(before: WholeBook, after: WholeBook): Difference {
  const [old, fresh] = [before, after].map((book) => positionsIn(book, 'on'));
  let comments = 0;
  for (const [position, moves] of after.moves)
    for (const { move, comment } of moves) {
      const known = entryAt(before, position, move);
      if (known && known.comment !== comment) comments++;
    }
  return { added: surplusOf(fresh, old, after.colour), lost: surplusOf(old, fresh, after.colour), comments };
}

export interface Added extends Changed {
  /** If there are any, nothing has changed yet. */
  readonly clashes: readonly Clash[];
  /** The member's own sound moves that were added beside the new ones. */
  readonly usual: readonly Ply[];
  readonly endsGoal?: boolean;
}
