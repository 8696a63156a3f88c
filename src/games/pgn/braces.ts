/** What can end a comment, or show that its end is missing: a brace, or a tag at the start of a row. */
const BOUNDARY = /[{}]|^[ \t]{0,8}\[\w+ +"/gm;
const MOVE = /[a-h][1-8]|O-O/;
/** How far ahead the end of a comment with others inside it is looked for. */
const MAX_INNER_BRACES = 20;

function boundaryFrom(text: string, at: number): RegExpExecArray | null {
  BOUNDARY.lastIndex = at;
  return BOUNDARY.exec(text);
}

/** A comment may quote a tag, but hardly a result, then tags, and then moves. */
function endsChapter(text: string, start: number, tagsAt: number, end: number): boolean {
  const before = text.slice(start, tagsAt).trimEnd().slice(-4);
  return /(?:\*|1-0|0-1|1\/2)$/.test(before) && /^\d{1,3}\./m.test(text.slice(tagsAt, end));
}

/** Of a comment that holds others, if their braces pair up. */
function nestedEnd(text: string, start: number): number | undefined {
  for (let depth = 1, at = start, braces = 0; braces < MAX_INNER_BRACES; braces++) {
    const brace = boundaryFrom(text, at);
    if (brace?.[0] !== '{' && brace?.[0] !== '}') return undefined;
    depth += brace[0] === '{' ? 1 : -1;
    if (depth === 0) return brace.index;
    at = brace.index + 1;
  }
  return undefined;
}

/**
 * Where the comment that starts there ends. By the standard that is the next `}`, but if another `{` comes first,
 * the author may have nested two, or have forgotten to close this one.
 */
export function commentEnd(
  text: string,
  start: number,
): { readonly end: number; readonly isClosed: boolean } {
  let nextChapter: number | undefined;
  let found = boundaryFrom(text, start);
  for (; found && found[0].length > 1; found = boundaryFrom(text, found.index + 1))
    nextChapter ??= found.index;
  if (found?.[0] === '}' && !(nextChapter && endsChapter(text, start, nextChapter, found.index)))
    return { end: found.index, isClosed: true };
  if (!found || nextChapter !== undefined) return { end: nextChapter ?? text.length, isClosed: false };
  const nested = nestedEnd(text, start);
  if (nested !== undefined) return { end: nested, isClosed: true };

  let after = found;
  while (after[0] === '{') {
    const next = boundaryFrom(text, after.index + 1);
    if (next?.[0] !== '{' && next?.[0] !== '}') return { end: next?.index ?? text.length, isClosed: false };
    after = next;
  }
  // A brace in prose does no harm, but moves before it have been swallowed.
  const isClosed = !MOVE.test(text.slice(start, found.index));
  return { end: isClosed ? after.index : after.index + 1, isClosed };
}

/** PGN cannot write a brace inside a comment. */
export function withoutBraces(comment: string): string {
  return comment.replaceAll('{', '(').replaceAll('}', ')');
}
