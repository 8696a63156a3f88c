export interface TagPair {
  readonly name: string;
  readonly value: string;
  readonly end: number;
}

const PLAIN = /\[(\w+) "([^"\\\r\n]*)"\]/y;
/** Longer lines are not tried for the odd forms. */
const MAX_ODD_LINE = 2000;

const ODD_FORMS = [
  // A value runs to the quote before the closing bracket, since not every program escapes quotes.
  /^\[\s*(\w+)\s*["“”„](.*?)["“”]\s*\]/s,
  // A quote or the bracket is missing.
  /^\[\s*([A-Z]\w*)\s+["“”„']?([^\]]*?)["“”']?(?:\]|$)/,
];

/** `[Name "value"]`, also with curly quotes or a part missing. `cut` if its line may go on past the text. */
export function tagAt(text: string, start: number, isFinal: boolean): TagPair | 'cut' | undefined {
  PLAIN.lastIndex = start;
  const plain = PLAIN.exec(text);
  if (plain) return { name: plain[1], value: plain[2], end: PLAIN.lastIndex };

  const [line] = text.slice(start, start + MAX_ODD_LINE).split(/[\r\n]/, 1);
  if (start + line.length === text.length && !isFinal) return 'cut';
  const odd = ODD_FORMS.map((form) => form.exec(line)).find(Boolean);
  return odd
    ? { name: odd[1], value: odd[2].replace(/\\(["\\])/g, '$1'), end: start + odd[0].length }
    : undefined;
}
