import { chesscomGame, isChesscomShaped } from './chesscomJson.js';
import { type Game, unreadableGame, withPlace } from './game.js';
import { GARBLED_NOTE, hasGarbledName, withGarbledNote } from './garbled.js';
import { lichessGame } from './lichessJson.js';
import { MAX_GAME_CHARACTERS } from './limits.js';
import { Backlog, type GameParser } from './parser.js';

/** Chess.com wraps a month's games in this. */
const MONTH_START = /\{\s{0,99}"games"\s{0,99}:\s{0,99}\[/y;
/** Lichess once wrapped a page of games in this, among the page's numbers. */
const PAGE_START = /\{(?:\s*"\w+"\s*:\s*[\w."]+\s*,){0,9}\s*"(?:list|currentPageResults)"\s*:\s*\[/y;
const [QUOTE, BACKSLASH, NEWLINE, OPEN, CLOSE] = Array.from('"\\\n{}', (character) =>
  character.charCodeAt(0),
);

/** Both sites' games open with one of these keys; a Lichess user does too, but after a colon. */
const GAME_START = /(?<!:\s{0,9})\{"(?:id|url)":/y;

/** Where the pattern ends, if it stands there. */
function endOf(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return at >= 0 && pattern.test(text) ? pattern.lastIndex : undefined;
}

const NOT_JSON = 'it is not valid JSON';

/**
 * Where the object that opens at `start` ends, if it does. Another game, or an object that starts a line, ends
 * one that was cut short, and so does a raw line break a string: a broken line costs only itself.
 */
function objectEnd(text: string, start: number): number | undefined {
  let depth = 0;
  let isInString = false;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === NEWLINE) {
      if (text.startsWith('{"', at + 1)) return at;
      isInString = false;
    } else if (code === OPEN && at > start && endOf(GAME_START, text, at)) return at;
    else if (code === QUOTE) isInString = !isInString;
    else if (isInString) at += Number(code === BACKSLASH && text.charCodeAt(at + 1) !== NEWLINE);
    else if (code === OPEN) depth++;
    else if (code === CLOSE && --depth === 0) return at + 1;
  }
  return undefined;
}

/** `where` names its place in the input. */
function parseJsonGame(text: string, where: () => string): Game {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return unreadableGame(`${where()}: ${NOT_JSON}`);
  }
  const game = isChesscomShaped(json) ? chesscomGame(json) : lichessGame(json);
  const noted = hasGarbledName(game) ? withGarbledNote(game, GARBLED_NOTE) : game;
  return withPlace(noted, (message) => `${where()}: ${message}`);
}

/** Either site's games: as lines, as an array, as months or pages, or simply one object after another. */
export class JsonParser implements GameParser {
  /** Whether the text ended inside a game, a month or a page. */
  isCut: boolean = false;
  /** How many of Chess.com's months it has met. */
  months: number = 0;
  private readonly backlog: Backlog = new Backlog();
  private count: number = 0;
  private isInList: boolean = false;
  /** A broken line falls apart into its inner objects, which must not each count as a game. */
  private brokenLine: number = 0;

  push(piece: string): Game[] {
    return this.backlog.add(piece) ? this.parse() : [];
  }

  end(): Game[] {
    const games = this.parse();
    this.isCut = this.backlog.text !== '' || this.isInList;
    if (this.isCut) games.push(unreadableGame(`${this.place(0)}: the text stops in the middle of it`));
    return games;
  }

  private place(at: number): string {
    return `game ${this.count + 1}, line ${this.backlog.lineAt(at)}`;
  }

  private parse(): Game[] {
    const { text } = this.backlog;
    const games: Game[] = [];
    for (let at = 0; ; ) {
      const start = text.indexOf('{', at);
      if (this.isInList && text.slice(at, start < 0 ? undefined : start).includes('}')) this.isInList = false;
      const month = endOf(MONTH_START, text, start);
      const list = month ?? endOf(PAGE_START, text, start);
      if (list) {
        this.isInList = true;
        at = list;
        if (month) this.months++;
        continue;
      }
      const isOversized = text.length - start > MAX_GAME_CHARACTERS;
      const forcedEnd = isOversized ? text.length : undefined;
      const end = start < 0 ? undefined : (objectEnd(text, start) ?? forcedEnd);
      if (end === undefined) {
        this.backlog.consume(start < 0 ? text.length : start);
        return games;
      }
      const game =
        end - start > MAX_GAME_CHARACTERS
          ? unreadableGame(
              `${this.place(start)}: it has over ${MAX_GAME_CHARACTERS / 1e6} million characters`,
            )
          : parseJsonGame(text.slice(start, end), () => this.place(start));
      if (this.isNews(game, start)) games.push(game);
      at = end;
    }
  }

  private isNews({ flaw, flawDetail }: Game, start: number): boolean {
    const line = flaw === 'unreadable' ? this.backlog.lineAt(start) : 0;
    const isFragment = line > 0 && line === this.brokenLine;
    if (!isFragment) this.brokenLine = flawDetail?.endsWith(NOT_JSON) ? line : 0;
    this.count += Number(!isFragment);
    return !isFragment;
  }
}
