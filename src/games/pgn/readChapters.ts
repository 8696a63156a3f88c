import { Failure } from '../../base/problem.js';
import type { PieceLetters } from '../../chess/pieceLetters.js';
import { languagesTyped } from '../../chess/typedMove.js';
import { rankBy } from '../../stats/group.js';
import { MAX_BOOK_FILE_MOVES } from '../limits.js';
import { type ChapterMove, ChapterReader, type ReadChapter } from './chapterReader.js';
import { type MovetextPart, partsIn } from './movetext.js';

export type { ChapterMove, ReadChapter };

/** A file's language is told from this much of its start. */
const LANGUAGE_SAMPLE = 200_000;

/** A result ends a chapter, unless a variation or a later move's number follows: then it was only its line's. */
function goesOnAfterResult(part: MovetextPart): boolean {
  return part.kind === '(' || (part.kind === 'move' && (part.number ?? 0) > 0);
}

function* chaptersIn(
  name: string,
  text: string,
  letters: PieceLetters | undefined,
  mostMoves: number,
): Generator<ReadChapter> {
  let tags: Record<string, string> = {};
  /** Comments among the tags or after a result, until it is clear whose they are. */
  let waiting: MovetextPart[] = [];
  let reader: ChapterReader | undefined;
  let hasTags = false;
  let isOver = false;
  let moves = 0;
  function readWaiting(): ChapterReader {
    reader ??= new ChapterReader(tags, letters);
    for (const comment of waiting) reader.read(comment);
    if (waiting.length > 0) waiting = [];
    return reader;
  }
  function* finished(): Generator<ReadChapter> {
    const chapter = (reader ?? readWaiting()).finish();
    moves += reader?.moves ?? 0;
    if (hasTags || chapter.next.length + chapter.slips.length > 0) yield chapter;
    [tags, reader, hasTags, isOver] = [{}, undefined, false, false];
  }
  for (const part of partsIn(text)) {
    if (part.kind === 'tag') {
      // A chapter without moves may lack its result too.
      if (reader || (part.name === 'Event' && 'Event' in tags)) yield* finished();
      if (!hasTags) waiting = [];
      hasTags = true;
      tags[part.name] = part.value;
    } else if (part.kind === 'comment' && (isOver || !reader)) waiting.push(part);
    else if (!isOver || !['titled', 'prose', 'sign', 'result'].includes(part.kind)) {
      if (isOver && !goesOnAfterResult(part)) yield* finished();
      const current = readWaiting();
      isOver = part.kind === 'result' && current.isInMainLine;
      if (part.kind === 'result' && isOver) current.result ??= part.text;
      current.read(part);
      if (moves + current.moves > mostMoves)
        throw new Failure({ kind: 'unusableBook', name, cause: 'tooLarge' });
    }
  }
  yield* finished();
}

/** The one whose piece letters leave the fewest slips; nothing for English. */
function languageOf(name: string, text: string): PieceLetters | undefined {
  const sample = text.slice(0, LANGUAGE_SAMPLE);
  const languages = languagesTyped(
    Array.from(partsIn(sample), (part) => (part.kind === 'move' ? part.text : '')),
  );
  const slipsIn = (letters: PieceLetters | undefined): number =>
    [...chaptersIn(name, sample, letters, MAX_BOOK_FILE_MOVES)].flatMap(({ slips }) => slips).length;
  return languages.length > 0 ? rankBy([...languages, undefined], (each) => -slipsIn(each))[0] : undefined;
}

/**
 * Every variation and comment of every game. `name` is the file's, for a refusal.
 * For the main lines of many games, `PgnParser` is far faster.
 */
export function readChapters(
  name: string,
  text: string,
  mostMoves: number = MAX_BOOK_FILE_MOVES,
): Generator<ReadChapter> {
  return chaptersIn(name, text, languageOf(name, text), mostMoves);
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
