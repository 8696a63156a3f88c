import type { Game } from '../game.js';
import { MAX_NESTING } from '../limits.js';
import { resultAt } from './results.js';
import { TAG, Tags, tagAt } from './tagPair.js';
import { braceOrControlAt, isBlank, Spans, type Text } from './text.js';
import { beforeMoveInLine, isMoveLike, isProse } from './words.js';

/** One game's text, cut up but not yet understood. Variations are left out. */
export interface ScannedGame {
  /** Where its first tag or word is, and where the next game may start. */
  start: number;
  end: number;
  readonly tags: Tags;
  readonly words: Spans;
  readonly comments: Spans;
  result: Game['result'];
  /** The main line's move numbers. Without any, and without tags, the text may be only a title. */
  readonly numbers: Spans;
  error: { readonly at: number; readonly cause: string } | undefined;
}

const [LETTER, DIGIT, SPACE, BREAK, MARK] = [0, 1, 2, 3, 4];
const KINDS = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (character === '\n' || character === '\r') return BREAK;
  if (code <= 32 || character === ',' || isBlank(character)) return SPACE;
  return /\d/.test(character) ? DIGIT : '[]{}();.$*%'.includes(character) ? MARK : LETTER;
});
const [DOT, OPEN_PAREN, OPEN_BRACE, CLOSE_BRACE, ZERO, ONE, FIVE, HALF] = Array.from(
  '.({}015½',
  (character) => character.charCodeAt(0),
);

const LINE_END = /[\r\n]/g;
const NEXT_GAME = /[\r\n][ \t]*\[(?:Event|Site|White) "/;
const BLACKS_DOTS = / {0,3}[.…]/y;
/** How far a comment may run on past a line that looks like the next game's tag. */
const QUOTED_TAGS_CHARACTERS = 20_000;
/** No token that is read by a pattern is longer, so this much text must be in view to judge one. */
const LOOKAHEAD = 16;

function lineEnd(text: string, from: number): number {
  LINE_END.lastIndex = from;
  return LINE_END.exec(text)?.index ?? text.length;
}

/** What a step returns instead of the place to go on from. */
const GAME_ENDS = -1;
const NEEDS_MORE = -2;

const [WORDS, COMMENTS, NUMBERS] = [new Spans(), new Spans(), new Spans()];

class Scanner {
  readonly game: ScannedGame;
  private readonly text: string;
  private readonly codes: Uint8Array;
  private depth: number = 0;
  /** Of the last result inside a variation. */
  private resultEnd: number = 0;
  private openedAt: number = 0;

  constructor(
    private readonly source: Text,
    start: number,
    private readonly isFinal: boolean,
  ) {
    this.text = source.text;
    this.codes = source.codes;
    this.game = {
      start: -1,
      end: start,
      tags: new Tags(),
      words: WORDS.cleared(),
      comments: COMMENTS.cleared(),
      result: undefined,
      numbers: NUMBERS.cleared(),
      error: undefined,
    };
  }

  /** Returns whether the game's end was found. */
  run(): boolean {
    const { text, codes, game } = this;
    let at = this.skipProse(game.end);
    while (at >= 0 && at < text.length) {
      const code = codes[at];
      const kind = KINDS[code];
      if (kind === SPACE || code === DOT) at++;
      else if (kind === LETTER) at = this.word(at);
      else if (kind === DIGIT) at = this.number(at);
      else if (kind === BREAK) at = this.lineBreak(at);
      else at = code === OPEN_BRACE ? this.comment(at) : this.mark(at);
    }
    if (at === NEEDS_MORE || (at !== GAME_ENDS && !this.isFinal)) return false;
    if (at !== GAME_ENDS) game.end = text.length;
    if (this.depth > 0) this.fail(this.openedAt, 'a variation is never closed');
    return true;
  }

  private endAt(end: number): number {
    this.game.end = end;
    return GAME_ENDS;
  }

  private fail(at: number, cause: string): void {
    this.game.error ??= { at, cause };
  }

  /** Whether a token there may go on past the text. */
  private isCutAt(at: number): boolean {
    return !this.isFinal && at + LOOKAHEAD >= this.text.length && !this.text.endsWith('\n\n');
  }

  private hasMoves(): boolean {
    const { words, numbers } = this.game;
    return words.length > 0 && (numbers.length > 0 || isMoveLike(words.slice(this.text, 0)));
  }

  /** What came so far was a title, or other text that is no part of a game. */
  private dropJunk(): void {
    const { game } = this;
    game.words.length = game.comments.length = game.numbers.length = this.depth = 0;
    if (game.tags.size > 0) return;
    game.start = -1;
    game.error = undefined;
  }

  /** Text may stand before a game's moves, or after a blank line. */
  private lineBreak(start: number): number {
    const { codes } = this;
    let end = start + 1;
    let breaks = 1;
    for (; end < this.text.length && (KINDS[codes[end]] === SPACE || KINDS[codes[end]] === BREAK); end++)
      if (codes[end] === codes[start]) breaks++;
    if (end === this.text.length || this.depth > 0) return end;
    return breaks > 1 || this.game.words.length === 0 ? this.skipProse(end) : end;
  }

  private skipProse(start: number): number {
    const { text, source } = this;
    if (KINDS[this.codes[start]] > SPACE || start < source.plainUntil) return start;
    const beforeMove = beforeMoveInLine(text, start);
    const end = beforeMove ?? lineEnd(text, start);
    if (end === text.length && !this.isFinal) return NEEDS_MORE;
    if (beforeMove === undefined && isProse(text.slice(start, end))) return end;
    source.plainUntil = end;
    return start;
  }

  private word(start: number): number {
    const { text, codes, game } = this;
    let end = start + 1;
    while (KINDS[codes[end]] <= DIGIT) end++;
    if (codes[start] === HALF) return this.result(start) ?? end;
    if (codes[end] === DOT && text.startsWith('e.p', end - 1)) end += 2;
    else if (codes[end] === OPEN_PAREN && /^[18]\([QRBN]\)/.test(text.slice(end - 1, end + 3))) end += 3;
    if (this.depth === 0) game.words.add(start, end);
    if (game.start < 0) game.start = start;
    return end;
  }

  private number(start: number): number {
    const { text, codes, game } = this;
    let end = start + 1;
    while (KINDS[codes[end]] === DIGIT) end++;
    const first = codes[start];
    if (codes[end] !== DOT || (first === ZERO && codes[end + 1] === FIVE))
      // Castling and the null move may be written with zeros.
      return this.result(start) ?? (first === ZERO ? this.word(start) : end);
    const isFirst = first === ONE && end === start + 1;
    // A result, a blank line and a first move are the next game, though a variation is still open.
    if (this.depth > 0)
      return isFirst &&
        this.resultEnd > 0 &&
        /^\s*\n\s*\n\s*$/.test(text.slice(this.resultEnd, Math.min(start, this.resultEnd + 40)))
        ? this.endAt(start)
        : end;

    if (isFirst && game.words.length > 0) {
      if (this.isCutAt(end)) return NEEDS_MORE;
      BLACKS_DOTS.lastIndex = end + 1;
      if (!this.hasMoves()) this.dropJunk();
      // A second first move: the game before it had no result.
      else if ((game.words.length > 1 || !isMoveLike(game.words.slice(text, 0))) && !BLACKS_DOTS.test(text))
        return this.endAt(start);
    }
    game.numbers.add(start, end);
    while (codes[end] === DOT) end++;
    return end;
  }

  private result(start: number): number | undefined {
    if (this.isCutAt(start)) return NEEDS_MORE;
    const found = resultAt(this.text, start);
    if (found && this.depth > 0) this.resultEnd = found.end;
    if (!found || this.depth > 0) return found?.end;
    this.game.result = found.result;
    return this.endAt(found.end);
  }

  private comment(start: number): number {
    const { text, codes, game } = this;
    // Only a comment that runs over a line's end can have swallowed the next game.
    let close = braceOrControlAt(start + 1);
    if (codes[close] !== CLOSE_BRACE) {
      close = text.indexOf('}', close);
      const stop = this.unclosedComment(start, close);
      if (stop !== undefined) return stop;
    }
    if (this.depth === 0) game.comments.add(start + 1, close);
    return close + 1;
  }

  /** A comment may quote a game's tags. It has lost its brace if another comment opens after them, or none closes soon. */
  private unclosedComment(start: number, close: number): number | undefined {
    const { text } = this;
    const inside = text.slice(start, close < 0 ? text.length : close);
    const nextGame = inside.search(NEXT_GAME);
    const isLost =
      nextGame >= 0 && (inside.includes('{', nextGame) || inside.length - nextGame > QUOTED_TAGS_CHARACTERS);
    if (!isLost && close >= 0) return undefined;
    if (!isLost && !this.isFinal) return NEEDS_MORE;
    this.fail(start, 'a comment is never closed');
    return this.endAt(nextGame >= 0 ? start + nextGame : text.length);
  }

  private bracket(start: number): number {
    const { text, game } = this;
    const tag = tagAt(this.source, start, this.isFinal);
    if (tag === 'cut') return NEEDS_MORE;
    if (!tag) {
      const forumTag = /^\[\/?pgn\]/i.exec(text.slice(start, start + 6));
      if (forumTag) return start + forumTag[0].length;
      // A tag beyond repair is passed over with its line, but among the moves that could drop some.
      const end = lineEnd(text, start);
      if (this.hasMoves() || /\d\s*\.\s*[a-hN]/.test(text.slice(start, end)))
        this.fail(start, 'a bracket stands among the moves');
      return end;
    }
    if (
      this.hasMoves() ||
      ((tag.slot === TAG.Event || tag.slot === TAG.White) && game.tags.get(tag.slot) !== undefined)
    )
      return this.endAt(start);
    if (game.tags.size === 0 || game.words.length > 0) this.dropJunk();
    if (game.start < 0) game.start = start;
    game.tags.set(tag.slot, tag.value);
    return tag.end;
  }

  private mark(at: number): number {
    const { text, codes, game } = this;
    switch (text[at]) {
      case '[':
        return this.bracket(at);
      case ';': {
        const end = lineEnd(text, at);
        if (this.depth === 0 && /^; ?\d+\..*(?:1-0|0-1|1\/2) *$/.test(text.slice(at, end)))
          this.fail(at, 'a semicolon hides the rest of the moves');
        if (this.depth === 0) game.comments.add(at + 1, end);
        return end;
      }
      case '(':
        if (this.depth++ === 0) this.openedAt = at;
        if (this.depth > MAX_NESTING) this.fail(at, `variations are nested over ${MAX_NESTING} deep`);
        return at + 1;
      case ')':
        if (this.depth > 0) this.depth--;
        else if (this.hasMoves()) this.fail(at, 'a variation closes that was never opened');
        return at + 1;
      case '*':
        if (this.isCutAt(at)) return NEEDS_MORE;
        // Pairs of stars are a chat's bold type.
        return this.depth > 0 || text[at + 1] === '*' || (at > game.end && text[at - 1] === '*')
          ? at + 1
          : this.endAt(at + 1);
      case '$': {
        let end = at + 1;
        while (KINDS[codes[end]] === DIGIT) end++;
        return end;
      }
      case '%':
        return at === game.end || /[\r\n]/.test(text[at - 1]) ? lineEnd(text, at) : at + 1;
      default:
        return at + 1;
    }
  }
}

/**
 * Scans the game at `start`. Returns nothing if it may go on past the text and `isFinal` is false. The
 * spans are valid until the next call.
 */
export function scanGame(source: Text, start: number, isFinal: boolean): ScannedGame | undefined {
  const scanner = new Scanner(source, start, isFinal);
  return scanner.run() ? scanner.game : undefined;
}
