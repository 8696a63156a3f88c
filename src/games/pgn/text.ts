import { WIDE } from '../parser.js';

/** A text with a byte for each character beside it, because an array is read in half a string's time. */
export interface Text {
  readonly text: string;
  /** A character beyond Latin-1 is a blank or `OTHER_LETTER` here. Zeros follow, so a look just past the end finds nothing. */
  readonly codes: Uint8Array;
  /** No prose starts before here. A line may hold a million games, and must not be searched for each. */
  plainUntil: number;
}

const PADDING = 8;
const OTHER_LETTER = '\xff';
/** Web pages bring these, and zero-width ones too. */
const BLANK = /[\s…\p{Cf}]/u;

export function isBlank(character: string): boolean {
  return BLANK.test(character);
}

let shared = new Uint8Array(0);
let inFours = new DataView(shared.buffer);

/** Valid until the next call: all texts share one array. */
export function withCodes(text: string): Text {
  if (shared.length < text.length + PADDING) {
    shared = new Uint8Array(2 * text.length + PADDING);
    inFours = new DataView(shared.buffer);
  }
  const narrow = WIDE.test(text)
    ? text.replace(/[\u0100-\uffff]/g, (character) => (isBlank(character) ? ' ' : OTHER_LETTER))
    : text;
  Buffer.from(shared.buffer).write(narrow, 'latin1');
  return { text, codes: shared.fill(0, text.length, text.length + PADDING), plainUntil: 0 };
}

/**
 * The latest text's first `}` or control character from there. Comments are half of a dump, so it looks at four
 * codes at once, which reads a game 5% faster: a byte that is less than what is taken from it borrows, which sets its top bit.
 */
export function braceOrControlAt(from: number): number {
  const view = inFours;
  for (let at = from; ; at += 4) {
    const four = view.getInt32(at, true);
    const found = ((four - 0x20202020) | ((four ^ 0x7d7d7d7d) - 0x01010101)) & ~four & 0x80808080;
    if (found !== 0) return at + ((31 - Math.clz32(found & -found)) >> 3);
  }
}

/** Stretches of a text, in order. One list is used again and again, since growing a new one for each game is slow. */
export class Spans {
  length: number = 0;
  private ends: Int32Array = new Int32Array(1024);

  add(start: number, end: number): void {
    if (2 * this.length === this.ends.length) {
      const full = this.ends;
      this.ends = new Int32Array(2 * full.length);
      this.ends.set(full);
    }
    this.ends[2 * this.length] = start;
    this.ends[2 * this.length++ + 1] = end;
  }

  start(index: number): number {
    return this.ends[2 * index];
  }

  end(index: number): number {
    return this.ends[2 * index + 1];
  }

  slice(text: string, index: number): string {
    return index >= 0 && index < this.length ? text.slice(this.start(index), this.end(index)) : '';
  }

  cleared(): this {
    this.length = 0;
    return this;
  }
}
