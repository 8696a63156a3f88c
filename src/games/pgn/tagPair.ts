import type { Text } from './text.js';

const NAMES = [
  'Event',
  'Site',
  'Date',
  'UTCDate',
  'EventDate',
  'Time',
  'UTCTime',
  'White',
  'Black',
  'WhiteElo',
  'BlackElo',
  'WhiteTitle',
  'BlackTitle',
  'WhiteIsComp',
  'BlackIsComp',
  'WhiteType',
  'BlackType',
  'Round',
  'BroadcastURL',
  'Result',
  'TimeControl',
  'Termination',
  'Variant',
  'FEN',
  'GameId',
  'Link',
] as const;

/** The slot of each tag that is read. */
export const TAG = Object.fromEntries(NAMES.map((name, slot) => [name, slot])) as Record<
  (typeof NAMES)[number],
  number
>;

const UNREAD = -1;

/** A game's tags by slot, which is quicker than a `Map` that must hash each name anew. */
export class Tags {
  /** Those that are not read count too. */
  size: number = 0;
  private readonly values: (string | undefined)[] = new Array(NAMES.length).fill(undefined);

  get(slot: number): string | undefined {
    return this.values[slot];
  }

  set(slot: number, value: string): void {
    this.size++;
    if (slot !== UNREAD) this.values[slot] = value;
  }
}

interface TagPair {
  readonly slot: number;
  readonly value: string;
  readonly end: number;
}

const [BLANK, QUOTE, BACKSLASH, CLOSE, LETTER_A] = Array.from(' "\\]A', (character) =>
  character.charCodeAt(0),
);

/** Letter case does not change it. */
function hashed(hash: number, code: number): number {
  return (Math.imul(hash, 61) + (code | 32)) & 0x3fffffff;
}

function hashOf(name: string): number {
  return Array.from(name, (character) => character.charCodeAt(0)).reduce(hashed, 0);
}

const SLOTS = new Map(NAMES.map((name, slot) => [hashOf(name), slot]));

/** `[Name "value"]` as programs write it. */
function plainTagAt({ text, codes }: Text, start: number): TagPair | undefined {
  let at = start + 1;
  let hash = 0;
  while (codes[at] >= LETTER_A && codes[at] !== CLOSE) hash = hashed(hash, codes[at++]);
  if (codes[at] !== BLANK || codes[at + 1] !== QUOTE) return undefined;
  at += 2;
  const valueStart = at;
  while (codes[at] >= BLANK && codes[at] !== QUOTE && codes[at] !== BACKSLASH) at++;
  if (codes[at] !== QUOTE || codes[at + 1] !== CLOSE) return undefined;
  const slot = SLOTS.get(hash) ?? UNREAD;
  return { slot, value: slot === UNREAD ? '' : text.slice(valueStart, at), end: at + 2 };
}

/** Longer lines are not tried for the odd forms. */
const MAX_ODD_LINE = 2000;

const ODD_FORMS = [
  // A value runs to the quote before the closing bracket, since not every program escapes quotes.
  /^\[\s*(\w+)\s*["“”„](.*?)["“”]\s*\]/s,
  // A quote or the bracket is missing.
  /^\[\s*([A-Z]\w*)\s+["“”„']?([^\]]*?)["“”']?(?:\]|$)/,
];

/** `[Name "value"]`, also with curly quotes or a part missing. `cut` if its line may go on past the text. */
export function tagAt(source: Text, start: number, isFinal: boolean): TagPair | 'cut' | undefined {
  const plain = plainTagAt(source, start);
  if (plain) return plain;

  const { text } = source;
  const [line] = text.slice(start, start + MAX_ODD_LINE).split(/[\r\n]/, 1);
  if (start + line.length === text.length && !isFinal) return 'cut';
  const odd = ODD_FORMS.map((form) => form.exec(line)).find(Boolean);
  return odd
    ? {
        slot: SLOTS.get(hashOf(odd[1])) ?? UNREAD,
        value: odd[2].replace(/\\(["\\])/g, '$1'),
        end: start + odd[0].length,
      }
    : undefined;
}
