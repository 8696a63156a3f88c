import { plainText } from './plain.js';
import type { Reply, RichText } from './reply.js';

/** The most words on a screen, moves aside. */
export const WORD_LIMITS = { week: 90, finding: 80, repertoire: 150, drill: 50, play: 60 } as const;

const MOVE =
  /(?<!\w)(?:\d+(?:\.|…)\s?)?(?:O-O(?:-O)?|[KQRBN][a-h1-8]?x?[a-h][1-8]|[a-h]x[a-h][1-8])|\d+(?:\. |…)[a-h][1-8]/g;

/** A link's address is not shown. */
function shownText(text: RichText): string {
  return plainText(text.map((span) => (typeof span === 'object' && span.kind === 'link' ? span.text : span)));
}

function wordCount({ text = [], embeds = [] }: Reply): number {
  const parts = embeds.flatMap(({ title, paragraphs, footer = '' }) => [[title], ...paragraphs, [footer]]);
  const words = [text, ...parts].map(shownText).join(' ').replace(MOVE, '').split(/\s+/);
  return words.filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}

/** The reply of the first level that is within the limit, or else of the last. */
export function firstWithin<Level, R extends Reply>(
  limit: number,
  levels: readonly Level[],
  replyAt: (level: Level) => R,
): R {
  for (const level of levels.slice(0, -1)) {
    const reply = replyAt(level);
    if (wordCount(reply) <= limit) return reply;
  }
  return replyAt(levels[levels.length - 1]);
}
