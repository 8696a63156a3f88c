import type { Board } from '../../chess/board.js';
import { type Colour, opposite } from '../../chess/colour.js';
import { hasLegalMove } from '../../chess/legalMoves.js';
import { range } from '../../stats/group.js';
import { type Ending, type Game, unreadableGame } from '../game.js';
import { MAX_GAME_CHARACTERS } from '../limits.js';
import { Backlog, type GameParser } from '../parser.js';
import { readAnnotations } from './annotations.js';
import { type MainLine, misnumberedAt, playWords } from './mainLine.js';
import { type ScannedGame, scanGame } from './scanner.js';
import { readTags } from './tags.js';
import { type Spans, type Text, withCodes } from './text.js';
import { isMoveLike } from './words.js';

const NEXT_GAME = /\[(?:Event|Site|White) "/g;
const LONGEST_TAG_START = 8;
const FEWEST_STRAY_MOVES = 4;
const TOO_LONG = `it has over ${MAX_GAME_CHARACTERS / 1e6} million characters`;

/** FICS says how a game ended in its last comment. */
function statedEnding(text: string, comments: Spans): Ending | undefined {
  const comment = comments.slice(text, comments.length - 1);
  if (comment.includes('forfeits on time')) return 'flag';
  return comment.endsWith(' resigns') ? 'resignation' : undefined;
}

/** Without tags, text is a game if it starts with a numbered move, is nothing but moves, or holds several. */
function isGame(text: string, { tags, words, numbers }: ScannedGame, { moves, stop }: MainLine): boolean {
  if (tags.size > 0) return true;
  if (numbers.length > 0 ? isMoveLike(words.slice(text, 0)) : moves.length > 0 && !stop) return true;
  return range(words.length).filter((i) => isMoveLike(words.slice(text, i))).length >= FEWEST_STRAY_MOVES;
}

/** As in a file that was pasted together from others. */
function hasUndecodedName({ players: { white, black } }: Game): boolean {
  return Boolean(white.name?.includes('\ufffd') || black.name?.includes('\ufffd'));
}

/** Of a position with no legal move. */
function finalResult({ inCheck, colourToMove }: Board): Colour | 'draw' {
  return inCheck ? opposite(colourToMove) : 'draw';
}

export interface PgnOptions {
  /** Leaves out clocks, evals and whether it ended in mate, which take a fifth of the time. */
  readonly onlyMoves?: boolean;
}

export class PgnParser implements GameParser {
  private readonly backlog: Backlog = new Backlog();
  private count: number = 0;
  /** Inside a game that was too long, until the next one's tags. */
  private isSkipping: boolean = false;

  constructor(private readonly options: PgnOptions = {}) {}

  push(piece: string): Game[] {
    return this.backlog.add(piece) ? this.parse(false) : [];
  }

  end(): Game[] {
    return this.parse(true);
  }

  private parse(isFinal: boolean): Game[] {
    const { text } = this.backlog;
    const source = withCodes(text);
    const games: Game[] = [];
    let at = 0;
    while (at < text.length) {
      if (this.isSkipping) {
        NEXT_GAME.lastIndex = at;
        const next = NEXT_GAME.exec(text)?.index;
        at = next ?? Math.max(at, text.length - LONGEST_TAG_START);
        if (next === undefined) break;
        this.isSkipping = false;
      }
      const scanned = scanGame(source, at, isFinal);
      if (!scanned && text.length - at <= MAX_GAME_CHARACTERS) break;
      const game = scanned
        ? this.gameOf(source, scanned)
        : unreadableGame(this.locate(++this.count, at, TOO_LONG));
      if (game) games.push(game);
      this.isSkipping = !scanned;
      at = scanned?.end ?? at + MAX_GAME_CHARACTERS;
    }
    this.backlog.consume(text.slice(at) === '\n\n' ? text.length : at);
    return games;
  }

  private locate(ordinal: number, at: number, cause: string): string {
    return `game ${ordinal}, line ${this.backlog.lineAt(at)}: ${cause}`;
  }

  private gameOf(source: Text, scanned: ScannedGame): Game | undefined {
    const { text } = source;
    const line = playWords(source, scanned.words);
    if (!isGame(text, scanned, line)) return undefined;
    const ordinal = ++this.count;
    const game = readTags(scanned.tags);
    const { moves, board, opening, stop } = line;
    if (game.flaw) return game;
    const error =
      scanned.end - scanned.start > MAX_GAME_CHARACTERS
        ? { at: scanned.start, cause: TOO_LONG }
        : scanned.error;
    if (error)
      return { ...game, flaw: 'unreadable', flawDetail: this.locate(ordinal, error.at, error.cause) };
    if (stop && stop.kind !== 'null move')
      return { ...game, flaw: stop.kind, flawDetail: this.locate(ordinal, stop.at, stop.cause) };

    const slip = stop ? undefined : misnumberedAt(source, scanned, line);
    const lostBrace =
      slip === undefined
        ? undefined
        : range(scanned.comments.length).find((i) => scanned.comments.slice(text, i).includes('{'));
    if (lostBrace !== undefined)
      return {
        ...game,
        flaw: 'unreadable',
        flawDetail: this.locate(ordinal, scanned.comments.start(lostBrace), 'a comment is never closed'),
      };
    if (slip !== undefined)
      game.caveat = this.locate(ordinal, slip, 'the move numbers do not fit, so a move may be missing');

    if (hasUndecodedName(game))
      game.caveat ??= this.locate(
        ordinal,
        scanned.start,
        "a name is not in the file's encoding, so save the file as UTF-8",
      );

    const stated = game.result ?? scanned.result;
    const isOver = !(this.options.onlyMoves && stated) && !hasLegalMove(board);
    const onBoard = isOver ? finalResult(board) : undefined;
    if (stop) game.caveat = this.locate(ordinal, stop.at, stop.cause);
    if (scanned.result && stated !== scanned.result) {
      game.caveat = this.locate(ordinal, scanned.end - 1, 'the result differs from the Result tag');
      game.ending = 'disputed';
    } else if (onBoard && board.inCheck) game.ending = 'mate';
    else if (game.ending === 'other' && (stated ?? onBoard) === 'draw') game.ending = 'draw';
    else game.ending = statedEnding(text, scanned.comments) ?? game.ending;
    game.result = game.ending === 'disputed' ? undefined : (stated ?? onBoard);
    game.moves = moves;
    game.opening = opening;
    // PGN does not say whether a draw was agreed or came with the last move.
    game.endedByMove = isOver || (game.ending === 'draw' ? undefined : false);
    return this.options.onlyMoves ? game : Object.assign(game, readAnnotations(source, scanned, line));
  }
}
