import type { PositionKey } from '../../../chess/board.js';
import { type Colour, moverAt } from '../../../chess/colour.js';
import type { ChapterMove } from '../../../games/pgn/chapterReader.js';
import { everyMoveIn } from '../../../games/pgn/readChapters.js';
import { groupBy } from '../../../stats/group.js';
import type { Contents, NamedChapter } from './chapters.js';

/** Where a chapter has a move for the book's colour. */
export interface ChapterPositions {
  readonly name: string;
  readonly positions: readonly PositionKey[];
  /** The last of each of its lines. */
  readonly ends: readonly PositionKey[];
}

/** In characters, so that the whole name fits a choice of Discord's even if each is two code units. */
const NAME_LENGTH = 50;

/** Of the chapters with those ids. Those of one name count as one. */
export function chapterPositions(
  contents: Contents,
  ids: ReadonlySet<string>,
  colour: Colour,
): ChapterPositions[] {
  const nameOf = ({ name }: NamedChapter): string => {
    // A bare number would not tell one file's chapter from another's.
    const whole = /^chapter \d+$/.test(name) ? `${contents.name}, ${name}` : name;
    const characters = [...whole.replace(/[\p{Cc}\p{Bidi_Control}\p{Cs}]/gu, ' ').trim()];
    return characters
      .slice(0, whole.length > 2 * NAME_LENGTH ? NAME_LENGTH : undefined)
      .join('')
      .trim();
  };
  const keysOf = (moves: readonly ChapterMove[]): PositionKey[] => [
    ...new Set(moves.map(({ before }) => before)),
  ];
  const used = contents.chapters.filter((chapter) => ids.has(chapter.id) && nameOf(chapter) !== '');
  return [...groupBy(used, nameOf)].map(([name, chapters]) => {
    const own = chapters.flatMap(everyMoveIn).filter(({ index }) => moverAt(index) === colour);
    const last = own.filter(({ next }) => next.every((reply) => reply.next.length === 0));
    return { name, positions: keysOf(own), ends: keysOf(last) };
  });
}
