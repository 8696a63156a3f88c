import { makePly } from '../../chess/line.js';
import type { Variation } from '../../games/pgn/chapter.js';
import { sum } from '../../stats/describe.js';
import { type Book, type BookMove, type BookPosition, positionsIn } from './book.js';
import { isAnalysis, isMarkedBad, SWITCH_MARKS } from './fromChapters.js';

interface Sized extends Variation {
  readonly next: readonly Sized[];
  /** With all that follows, in characters of PGN. */
  readonly size: number;
}

/** Lichess takes 3,000 moves and 100,000 characters a chapter. A move counts as 30 characters, so this meets both. */
const CHAPTER_SIZE = 80_000;
const MOVE_SIZE = 30;

/** An import would switch off such a move, unless it is told. */
function markOf(entry: BookMove, [main]: readonly BookMove[]): string | undefined {
  if (entry.isOff) return SWITCH_MARKS.off;
  const isDoubted = isMarkedBad(entry) || isAnalysis(entry, main);
  return isDoubted ? SWITCH_MARKS.on : undefined;
}

/** Each position's moves stand once, on the shortest way to it. Other ways end where they join that. */
function treeOf(book: Book): Sized[] {
  const following = new Map<BookPosition, Map<number, Sized[]>>();
  let choices: Sized[] = [];
  for (const position of positionsIn(book, 'all').reverse()) {
    const { board, index, moves, from } = position;
    choices = moves.map((entry) => {
      const next = following.get(position)?.get(entry.move) ?? [];
      const comment = [entry.comment, markOf(entry, moves)].filter(Boolean).join(' ') || undefined;
      const size = MOVE_SIZE + (comment?.length ?? 0) + sum(next.map((each) => each.size));
      return { ply: makePly(board, index, entry.move), comment, nags: entry.nags, next, size };
    });
    if (from)
      following.set(from.position, (following.get(from.position) ?? new Map()).set(from.move, choices));
  }
  return choices;
}

function split(choices: readonly Sized[]): Sized[][] {
  const parts: Sized[][] = [];
  const pieces = choices.flatMap((choice) =>
    choice.size <= CHAPTER_SIZE || choice.next.length === 0
      ? [choice]
      : split(choice.next).map((next) => ({
          ...choice,
          next,
          size: MOVE_SIZE + sum(next.map(({ size }) => size)),
        })),
  );
  for (const piece of pieces) {
    const last = parts.at(-1);
    const fits = last && sum(last.map(({ size }) => size)) + piece.size <= CHAPTER_SIZE;
    if (fits && !last.some(({ ply }) => ply === piece.ply)) last.push(piece);
    else parts.push([piece]);
  }
  return parts;
}

/** The book as the variations of one or more chapters, each small enough for a Lichess study. */
export function variationsOf(book: Book): (readonly Variation[])[] {
  return split(treeOf(book));
}
