import type { PositionKey } from '../../../chess/board.js';
import { type Line, type Ply, pliesBy } from '../../../chess/line.js';
import { clashesWith } from '../chosenMoves.js';
import { type BookMove, entryOf, pruned, type WholeBook } from './book.js';
import { MAX_COMMENT_CHARACTERS } from './limits.js';

/** What becomes of the present move in a clash. */
export type Resolution = 'replace' | 'both';

/** Chapters that start alike repeat their comments, or each have their own. One that does not fit is left out. */
export function joinComments(first: string | undefined, second: string | undefined): string | undefined {
  if (!first || !second) return first || second?.slice(0, MAX_COMMENT_CHARACTERS).trim() || undefined;
  const fits = first.length + second.length < MAX_COMMENT_CHARACTERS;
  return fits && !first.includes(second) ? `${first} ${second}` : first;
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

export function merged(book: WholeBook, other: WholeBook): WholeBook {
  const moves = new Map(book.moves);
  for (const [position, added] of other.moves) for (const each of added) addMove(moves, position, each);
  return { ...book, moves, preface: joinComments(book.preface, other.preface) };
}

export function switched(book: WholeBook, plies: readonly Ply[], isOff: boolean): WholeBook {
  const moves = new Map(book.moves);
  for (const { before, move } of plies) {
    const present = moves.get(before.key());
    const changed = present?.map((each) => (each.move === move ? { ...each, isOff } : each));
    if (changed) moves.set(before.key(), changed);
  }
  return { ...book, moves };
}

/** A move that is replaced is only switched off, so that its lines are not lost. */
export function withLines(book: WholeBook, lines: readonly Line[], resolution: Resolution): WholeBook {
  const own = resolution === 'replace' ? lines.flatMap((line) => pliesBy(book.colour, line)) : [];
  const replaced = clashesWith({ books: { white: book, black: book } }, own).flatMap(
    ({ present }) => present,
  );
  const moves = new Map(switched(book, replaced, true).moves);
  for (const { before, move } of lines.flat()) addMove(moves, before.key(), { move });
  return switched({ ...book, moves }, lines.flat(), false);
}

/** Without the move, and all that only it leads to. */
export function withoutMove(book: WholeBook, ply: Ply): WholeBook {
  const entry = entryOf(book, ply);
  const others = book.moves.get(ply.before.key())?.filter((each) => each !== entry) ?? [];
  return pruned({ ...book, moves: new Map(book.moves).set(ply.before.key(), others) });
}
