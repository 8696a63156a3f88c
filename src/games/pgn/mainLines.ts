import { boardAfter } from '../../chess/fen.js';
import { pliesFrom } from '../../chess/line.js';
import type { Path } from '../../chess/path.js';
import { readFen } from '../../chess/typedFen.js';
import { everyMoveIn, mainLineOf, type ReadChapter, readChapters } from './readChapters.js';

/** A game's moves from its own start. Typed moves have no tags. */
export type TaggedPath = Path & { readonly tags?: ReadChapter['tags'] };

/** That, or why it cannot be had. */
export type MainLineOutcome = TaggedPath | { readonly fault: string };

const STANDARD = /^(?:standard|chess|normal|from position|)$/i;

function lineIn(chapter: ReadChapter): MainLineOutcome {
  const { tags, slips } = chapter;
  const moves = mainLineOf(chapter);
  if (!STANDARD.test(tags.Variant ?? '')) return { fault: 'it is a variant of chess' };
  // A slip in a variation leaves the main line whole.
  if (slips.length > 0 && everyMoveIn(chapter).length === moves.length) return { fault: slips[0] };
  const start = /\w/.test(tags.FEN ?? '') ? readFen(tags.FEN) : boardAfter();
  if (typeof start === 'string') return { fault: start };
  const index = moves.at(0)?.index ?? Number(start.colourToMove === 'black');
  return {
    tags,
    from: start,
    index,
    plies: pliesFrom(
      start,
      index,
      moves.map(({ move }) => move),
    ),
  };
}

/** One for each game, in order. A game may start from a FEN. */
export function* mainLinesIn(name: string, text: string): Generator<MainLineOutcome> {
  for (const chapter of readChapters(name, text, Number.POSITIVE_INFINITY)) yield lineIn(chapter);
}
