import type { Game } from './game.js';

/** Turns text into games, however the text is cut into pieces. */
export interface GameParser {
  push(text: string): Game[];
  /** Call only after a clean end: what a cut leaves behind is not a game. */
  end(): Game[];
}

const LONG_WAIT_CHARACTERS = 65_536;

/** V8 answers this at once for a string that it holds in single bytes. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the range is all of Latin-1.
export const WIDE: RegExp = /[^\x00-\xff]/;

/** V8 holds the rest of a two-byte string in two bytes, and all that is joined to it: one `ć` would slow a whole dump. */
function narrowed(text: string): string {
  return WIDE.test(text) ? text : Buffer.from(text, 'latin1').toString('latin1');
}

/** The text that a parser has yet to consume, and the line on which it stands. */
export class Backlog {
  text: string = '';
  private retryLength: number = 0;
  private line: number = 1;
  private countedTo: number = 0;
  private followsReturn: boolean = false;

  /** Returns whether parsing is worth another try. A long game waits until it has doubled, or time would grow with its square. */
  add(piece: string): boolean {
    this.text += piece;
    return this.text.length >= this.retryLength;
  }

  /** `at` must not go back. */
  lineAt(at: number): number {
    if (at <= this.countedTo) return this.line;
    const passed = this.text.slice(this.countedTo, at);
    for (let i = passed.indexOf('\r'); i >= 0; i = passed.indexOf('\r', i + 1)) this.line++;
    for (let i = passed.indexOf('\n'); i >= 0; i = passed.indexOf('\n', i + 1)) {
      if (!(i === 0 ? this.followsReturn : passed[i - 1] === '\r')) this.line++;
    }
    this.followsReturn = passed.endsWith('\r');
    this.countedTo = at;
    return this.line;
  }

  consume(length: number): void {
    this.lineAt(length);
    this.text = narrowed(this.text.slice(length));
    this.countedTo -= length;
    this.retryLength = this.text.length > LONG_WAIT_CHARACTERS ? 2 * this.text.length : 0;
  }
}
