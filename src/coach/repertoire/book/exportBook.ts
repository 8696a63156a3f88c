import type { Board } from '../../../chess/board.js';
import { boardAfter, makeFen } from '../../../chess/fen.js';
import { makePly, type Ply } from '../../../chess/line.js';
import { capitalised } from '../../../chess/looseMove.js';
import { MAX_BOOK_FILE_BYTES } from '../../../games/limits.js';
import { type Variation, writeChapter } from '../../../games/pgn/writeChapter.js';
import { type BookMove, type BookPosition, positionsIn, type WholeBook } from './book.js';
import { MAX_COMMENT_CHARACTERS } from './limits.js';
import { switchMarkOf } from './switchedOff.js';

interface Heading {
  readonly title?: string;
  /** By their name, a Lichess study turns the board their way. */
  readonly player: string;
}

interface Written extends Variation {
  readonly next: Written[];
}

/** A move as it is first written, and the moves that lead to it, which a later chapter may have to repeat. */
interface Visit {
  readonly ply: Ply;
  readonly entry: BookMove;
  readonly comment: string | undefined;
  readonly way: readonly Ply[];
}

/**
 * Lichess takes 3,000 moves and 100,000 characters a chapter, and our reader 1,000 variations inside one another.
 * With a move counted as this many characters, a chapter meets all three.
 */
const CHAPTER_SIZE = 80_000;
const MOVE_SIZE = 42;
/** A chapter repeats at most this many plies, and else starts from a FEN. */
const MAX_REPEATED_PLIES = 60;

/** Depth first. Each position's moves stand once, on the shortest way to it; other ways end where they join that. */
function* visitsOf(book: WholeBook): Generator<Visit> {
  const positions = positionsIn(book, 'all');
  const way: Ply[] = [];
  const waiting: { position: BookPosition; board: Board; entry: BookMove }[] = [];
  const enter = (position: BookPosition | undefined, board: Board): void => {
    for (const entry of position?.moves.toReversed() ?? [])
      if (position) waiting.push({ position, board, entry });
  };
  enter(positions.get(boardAfter().key()), boardAfter());
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { position, board, entry } = next;
    const ply = makePly(board, position.index, entry.move);
    const words = [entry.comment?.slice(0, MAX_COMMENT_CHARACTERS), switchMarkOf(entry, position.moves)];
    way.length = position.index;
    yield { ply, entry, comment: words.filter(Boolean).join(' ') || undefined, way };
    way.push(ply);
    const reached = positions.get(ply.after.key());
    if (reached?.from?.position === position) enter(reached, ply.after);
  }
}

function fenBefore({ before, index }: Ply): string {
  return makeFen(before).replace(/1$/, String(Math.floor(index / 2) + 1));
}

function* chaptersOf(book: WholeBook): Generator<{ fen?: string; variations: Written[] }> {
  let chapter: { fen?: string; variations: Written[] } | undefined;
  let size = 0;
  let firstIndex = 0;
  /** For each ply from `firstIndex` on, the list that takes its moves. */
  let choices: Written[][] = [];
  const write = ({ san, index }: Ply, comment?: string, nags?: readonly number[]): void => {
    const written = { ply: { san, index }, comment, nags, next: [] };
    choices.length = index - firstIndex + 1;
    choices[index - firstIndex].push(written);
    choices.push(written.next);
    size += MOVE_SIZE + (comment?.length ?? 0);
  };
  for (const { ply, entry, comment, way } of visitsOf(book)) {
    if (!chapter || ply.index < firstIndex || size + MOVE_SIZE + (comment?.length ?? 0) > CHAPTER_SIZE) {
      if (chapter) yield chapter;
      firstIndex = Math.max(0, ply.index - MAX_REPEATED_PLIES);
      chapter = { fen: firstIndex > 0 ? fenBefore(way[firstIndex]) : undefined, variations: [] };
      [size, choices] = [0, [chapter.variations]];
      for (const earlier of way.slice(firstIndex)) write(earlier);
    }
    write(ply, comment, entry.nags);
  }
  if (chapter) yield chapter;
}

/**
 * As PGN, in chapters that a Lichess study takes. Only a book that an earlier version let grow past the limits
 * needs more than one file, and an empty one has none.
 */
export function exportBook(
  book: WholeBook,
  { title = `Book for ${capitalised(book.colour)}`, player }: Heading,
): string[] {
  const chapters = [...chaptersOf(book)];
  const files: string[][] = [];
  let room = 0;
  for (const [i, chapter] of chapters.entries()) {
    const text = writeChapter({
      ...chapter,
      title: chapters.length > 1 ? `${title}, part ${i + 1}` : title,
      player,
      colour: book.colour,
      comment: i === 0 ? book.preface?.slice(0, MAX_COMMENT_CHARACTERS) : undefined,
    });
    if (Buffer.byteLength(text) > room) {
      files.push([]);
      room = MAX_BOOK_FILE_BYTES;
    }
    files[files.length - 1].push(text);
    room -= Buffer.byteLength(text);
  }
  return files.map((texts) => texts.join(''));
}
