import { withPiecesJoined } from './spacedPieces.js';
import { type Token, tokensIn } from './tokens.js';
import { kindOf, type WordKind } from './wordKinds.js';

/** A word, with what the text around it says of it. */
export interface Word {
  /** `quoted` is a move that a sentence mentions, and `titled` one in a title. */
  readonly kind: WordKind | 'quoted' | 'titled';
  readonly text: string;
  /** The ply, from 0, that the number before it gives. */
  readonly number?: number;
  /** Only a title, a bullet or its number comes before it in its row. */
  readonly startsRow: boolean;
}

export type MovetextPart = Word | Exclude<Token, { kind: 'word' | 'number' | 'row' }>;

type Item = Exclude<Token, { kind: 'word' | 'row' }> | { readonly kind: WordKind; readonly text: string };

/** Only this many tokens are held at a time, since a file may be one row. */
const HELD_TOKENS = 100;
/** Fewer moves without a number may be part of a title. */
const UNNUMBERED_RUN = 3;

function* stretchesIn(text: string): Generator<{ readonly items: Item[]; readonly startsRow: boolean }> {
  let stretch = { items: [] as Item[], startsRow: true };
  for (const token of withPiecesJoined(tokensIn(text))) {
    if (token.kind === 'word') stretch.items.push({ kind: kindOf(token.text), text: token.text });
    else if (token.kind !== 'row') stretch.items.push(token);
    if (token.kind !== 'row' && stretch.items.length < HELD_TOKENS) continue;
    yield stretch;
    stretch = { items: [], startsRow: token.kind === 'row' };
  }
  yield stretch;
}

/** Without a bullet, a label such as `b2)`, or a rule of dashes. */
function withoutLabel(row: readonly Item[]): readonly Item[] {
  const [first, second, third] = row;
  if (first?.kind === 'dash' && (first.text.length === 1 || (first.text.length > 2 && !second)))
    return row.slice(1);
  const isLabel = (first?.kind === 'move' || first?.kind === 'prose') && /^[a-z]\d*$/i.test(first.text);
  return isLabel && second?.kind === ')' && third?.kind === 'number' ? row.slice(2) : row;
}

/** How many of a row's items are a title, or a sentence that leads up to its moves. */
function titleLength(row: readonly Item[]): number {
  if (!row.some(({ kind }) => kind === 'prose')) return 0;
  const words = row.filter(({ kind }) => ['number', 'move', 'null', 'prose'].includes(kind));
  const kinds = words.map(({ kind }) => kind);
  const isNumberedMove = (at: number): boolean => kinds[at] === 'number' && kinds[at + 1] === 'move';
  if (!kinds.slice(0, 2).includes('prose')) return 0;
  // A title may have moves of its own, as in `Alapin (2.c3): 1.e4 c5`.
  const afterColon = row.findIndex((item, at) => {
    const before = row[at - 1];
    return (
      item.kind === 'number' &&
      item.index === 0 &&
      item.hasDot &&
      before &&
      isWord(before) &&
      before.text.endsWith(':')
    );
  });
  if (afterColon >= 0) return afterColon;
  const goesOn = (at: number): boolean => {
    const [first, next] = [words[at], words[at + 2]];
    return (
      first.kind === 'number' &&
      next?.kind === 'number' &&
      next.index >= first.index &&
      isNumberedMove(at + 2)
    );
  };
  const start = words.findIndex((_, at) => {
    const before = words[at - 1];
    const followsColon = before !== undefined && 'text' in before && before.text.endsWith(':');
    if (isNumberedMove(at)) return followsColon || kinds[at + 2] === 'move' || goesOn(at);
    const run = kinds.slice(at, at + (followsColon ? 2 : UNNUMBERED_RUN));
    return run.length > 1 && run.every((kind) => kind === 'move');
  });
  return start < 0 ? row.length : row.indexOf(words[start]);
}

/** People write titles and remarks among their moves without braces. The moves that these mention are not played. */
export function* partsIn(text: string): Generator<MovetextPart> {
  let depth = 0;
  let isInProse = false;
  let startsRow = true;
  let number: number | undefined;
  for (const stretch of stretchesIn(text)) {
    const isOutermostRow = stretch.startsRow && depth === 0;
    const items = isOutermostRow ? withoutLabel(stretch.items) : stretch.items;
    const title = isOutermostRow ? titleLength(items) : 0;
    // The title of a new line says nothing about the line before it.
    const opener = items.at(title);
    const isNewLine = opener?.kind === 'number' && opener.index === 0;
    if (stretch.startsRow) [isInProse, startsRow] = [false, true];
    for (const [at, item] of items.entries()) {
      if (item.kind === 'number') {
        if (item.hasDot || startsRow) [number, isInProse] = [item.index, false];
      } else if (item.kind === '(' || item.kind === ')') {
        // As in `1) e4`.
        if (item.kind === ')' && depth === 0 && items[at - 1]?.kind === 'number') continue;
        depth = Math.max(0, depth + (item.kind === '(' ? 1 : -1));
        [number, isInProse] = [undefined, false];
        yield item;
      } else if (isWord(item)) {
        if (at >= title) {
          const kind: WordKind = isInProse && item.kind !== 'move' ? 'prose' : item.kind;
          yield { kind: isInProse && kind === 'move' ? 'quoted' : kind, text: item.text, number, startsRow };
          isInProse ||= kind === 'prose';
          startsRow &&= kind === 'sign';
        } else if (item.kind === 'move' && !isNewLine)
          yield { kind: 'titled', text: item.text, number, startsRow };
        number = undefined;
      } else {
        if (item.kind === 'tag') [depth, number] = [0, undefined];
        if (item.kind === 'result') [number, isInProse] = [undefined, false];
        yield item;
      }
    }
  }
}

function isWord(item: Item): item is Extract<Item, { kind: WordKind }> {
  return 'text' in item && item.kind !== 'comment' && item.kind !== 'result';
}
