import type { PositionKey } from '../../chess/board.js';
import { type Line, makePly, type Ply, pliesBy } from '../../chess/line.js';
import { type Book, type BookMove, entryOf, movesOn, pruned } from './book.js';

/** A move that is to be added, where the book has others. */
export interface Clash {
  readonly added: Ply;
  readonly present: readonly Ply[];
}

/** What becomes of the present move in a clash. */
export type Resolution = 'replace' | 'both';

/** Chapters that start alike repeat their comments. */
export function joinComments(first: string | undefined, second: string | undefined): string | undefined {
  if (!first || !second) return first || second;
  return first.includes(second) ? first : `${first} ${second}`;
}

/** Changes `moves`. A move that is there already keeps its place, and its being on or off. */
export function addMove(
  moves: Map<PositionKey, readonly BookMove[]>,
  position: PositionKey,
  added: BookMove,
): void {
  const present = moves.get(position) ?? [];
  const at = present.findIndex(({ move }) => move === added.move);
  const known = present[at];
  const joined = known && {
    ...known,
    comment: joinComments(known.comment, added.comment),
    nags: known.nags ?? added.nags,
    isFromStudy: known.isFromStudy && added.isFromStudy,
  };
  moves.set(position, joined ? present.with(at, joined) : [...present, added]);
}

export function merged(book: Book, other: Book): Book {
  const moves = new Map(book.moves);
  for (const [position, added] of other.moves) for (const each of added) addMove(moves, position, each);
  return { ...book, moves, preface: joinComments(book.preface, other.preface) };
}

export function asStudy(book: Book): Book {
  const marked = (moves: readonly BookMove[]): BookMove[] =>
    moves.map((each) => ({ ...each, isFromStudy: true }));
  return {
    ...book,
    moves: new Map(Array.from(book.moves, ([position, moves]) => [position, marked(moves)])),
  };
}

/** The book after its study has changed. What the player has added, removed or switched off stays so. */
export function rebased(book: Book, before: Book, after: Book): Book {
  const find = ({ moves }: Book, position: PositionKey, { move }: BookMove): BookMove | undefined =>
    moves.get(position)?.find((each) => each.move === move);
  const moves = new Map<PositionKey, readonly BookMove[]>();
  for (const [position, present] of book.moves) {
    const kept = present.flatMap((each): BookMove | [] => {
      const [old, fresh] = [before, after].map((source) => find(source, position, each));
      if (!old || !each.isFromStudy) return each;
      return fresh
        ? {
            ...fresh,
            isFromStudy: true,
            isOff: Boolean(each.isOff) === Boolean(old.isOff) ? fresh.isOff : each.isOff,
          }
        : [];
    });
    moves.set(position, kept);
  }
  for (const [position, fresh] of asStudy(after).moves)
    for (const each of fresh) if (!find(before, position, each)) addMove(moves, position, each);
  return pruned({ ...book, moves, preface: book.preface === before.preface ? after.preface : book.preface });
}

export function clashesWith(book: Book, lines: readonly Line[]): Clash[] {
  const own = new Map(
    lines.flatMap((line) => pliesBy(book.colour, line)).map((ply) => [ply.before.key(), ply]),
  );
  return [...own.values()].flatMap((added): Clash | [] => {
    const present = movesOn(book.moves.get(added.before.key()));
    if (present.length === 0 || present.some(({ move }) => move === added.move)) return [];
    return { added, present: present.map(({ move }) => makePly(added.before, added.index, move)) };
  });
}

export function switched(book: Book, plies: readonly Ply[], isOff: boolean): Book {
  const moves = new Map(book.moves);
  for (const { before, move } of plies) {
    const present = moves.get(before.key()) ?? [];
    moves.set(
      before.key(),
      present.map((each) => (each.move === move ? { ...each, isOff } : each)),
    );
  }
  return { ...book, moves };
}

/** A move that is replaced is only switched off, so that its lines are not lost. */
export function withLines(book: Book, lines: readonly Line[], resolution: Resolution): Book {
  const replaced = resolution === 'replace' ? clashesWith(book, lines).flatMap(({ present }) => present) : [];
  const moves = new Map(switched(book, replaced, true).moves);
  for (const { before, move } of lines.flat()) addMove(moves, before.key(), { move });
  return switched({ ...book, moves }, lines.flat(), false);
}

/** Without the move, and all that only it leads to. Nothing if the book lacks it. */
export function withoutMove(book: Book, ply: Ply): Book | undefined {
  const entry = entryOf(book, ply);
  const others = book.moves.get(ply.before.key())?.filter((each) => each !== entry) ?? [];
  return entry && pruned({ ...book, moves: new Map(book.moves).set(ply.before.key(), others) });
}
