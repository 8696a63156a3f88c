/** One game's text, cut up but not yet understood. Variations are left out. */
export interface ScannedGame {
  readonly tags: Map<string, string>;
  readonly sans: string[];
  /** By ply; adjacent comments are joined. */
  readonly comments: (string | undefined)[];
  result?: string;
  /** Whether a move number was seen. Without one and without tags, the text may be only a title. */
  numbered: boolean;
  error?: string;
}

export interface Scan {
  readonly game: ScannedGame;
  /** Where the next game starts. */
  readonly end: number;
}

// A value runs to the quote before the closing bracket, since not every program escapes quotes.
const TAG = /\[[ \t]*(\w+)[ \t]*"((?:[^"\\\r\n]|\\.|"(?![ \t]*\])|\\(?="[ \t]*\]))*)"[ \t]*\]/y;
const TAG_AT_LINE_START = /[\r\n]\[(?:Event|Site|White) "/;
const LINE_END = /[\r\n]/g;
const RESULTS = new Set(['1-0', '0-1', '1/2-1/2', '½-½', '*']);

const WORD = 0;
const SPACE = 1;
const MARK = 2;
const ASCII_KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  if (code <= 32) return SPACE;
  return '[]{}();.$*'.includes(String.fromCharCode(code)) ? MARK : WORD;
});

function kindOf(code: number): number {
  if (code < 128) return ASCII_KINDS[code];
  return /[\s…]/.test(String.fromCharCode(code)) ? SPACE : WORD;
}

function lineEnd(text: string, from: number): number {
  LINE_END.lastIndex = from;
  return LINE_END.exec(text)?.index ?? text.length;
}

function isLineStart(text: string, at: number): boolean {
  return at === 0 || text[at - 1] === '\n' || text[at - 1] === '\r';
}

/** Scans the game at `start`. Returns nothing if it may go on past the text and `isFinal` is false. */
export function scanGame(text: string, start: number, isFinal: boolean): Scan | undefined {
  const game: ScannedGame = { tags: new Map(), sans: [], comments: [], numbered: false };
  const { tags, sans, comments } = game;
  let depth = 0;
  let at = start;

  const finish = (end: number): Scan => {
    if (depth > 0) game.error ??= 'a variation is never closed';
    return { game, end };
  };

  while (at < text.length) {
    if (kindOf(text.charCodeAt(at)) === SPACE) {
      at++;
      continue;
    }
    const character = text[at];
    if (character === '{') {
      const close = text.indexOf('}', at);
      const comment = text.slice(at + 1, close < 0 ? text.length : close);
      const nextGame = comment.includes('"') ? comment.search(TAG_AT_LINE_START) : -1;
      if (nextGame >= 0 || (close < 0 && isFinal)) {
        game.error = 'a comment is never closed';
        return finish(nextGame >= 0 ? at + 1 + nextGame : text.length);
      }
      if (close < 0) return undefined;
      if (depth === 0 && sans.length > 0)
        comments[sans.length - 1] = (comments[sans.length - 1] ?? '') + comment;
      at = close + 1;
    } else if (character === '[') {
      TAG.lastIndex = at;
      const tag = TAG.exec(text);
      if (tag) {
        if (sans.length > 0 || (tag[1] === 'Event' && tags.has('Event'))) return finish(at);
        tags.set(tag[1], tag[2].includes('\\') ? tag[2].replace(/\\(["\\])/g, '$1') : tag[2]);
        at = TAG.lastIndex;
      } else {
        // A broken tag is passed over with its line, but among the moves that could drop some.
        const isTag = sans.length === 0 && /^\[\s*[a-z]\w*\s/i.test(text.slice(at, at + 64));
        if (!isTag) game.error ??= 'a bracket stands among the moves';
        at = lineEnd(text, at);
      }
    } else if (character === ';' || (character === '%' && isLineStart(text, at))) {
      at = lineEnd(text, at);
    } else if (character === '(' || character === ')') {
      depth = Math.max(0, depth + (character === '(' ? 1 : -1));
      at++;
    } else if (character === '.' || character === ']' || character === '}') {
      at++;
    } else {
      const wordStart = at++;
      while (character !== '*' && at < text.length && kindOf(text.charCodeAt(at)) === WORD) at++;
      if (at === text.length && !isFinal) return undefined;
      if (depth > 0 || character === '$') continue;
      const word = text.slice(wordStart, at);
      if (character >= 'A' && character <= 'z') sans.push(word);
      else if (isNumber(word)) game.numbered ||= text[at] === '.';
      else if (RESULTS.has(word)) {
        game.result = word;
        return finish(at);
      } else if (!isAnnotation(word)) sans.push(word);
    }
  }
  return isFinal ? finish(at) : undefined;
}

function isNumber(word: string): boolean {
  for (let i = 0; i < word.length; i++) if (word[i] < '0' || word[i] > '9') return false;
  return true;
}

/** `!?`, `+-`, `±` and the like, but not the null move `--`. */
function isAnnotation(word: string): boolean {
  return word !== '--' && !/[\p{L}\d]/u.test(word);
}
