import type { Board } from '../../chess/board.js';
import { type Colour, opposite } from '../../chess/colour.js';
import { hasLegalMove } from '../../chess/legalMoves.js';
import { range } from '../../stats/group.js';
import { type Game, READ_IN_PART, unreadableGame } from '../game.js';
import { GARBLED_NOTE, hasGarbledName, withGarbledNote } from '../garbled.js';
import { MAX_GAME_CHARACTERS } from '../limits.js';
import { Backlog, type GameParser } from '../parser.js';
import { type Annotations, readAnnotations } from './annotations.js';
import { faultIn, TOO_LONG } from './faults.js';
import { type MainLine, playWords } from './mainLine.js';
import { type ScannedGame, scanGame } from './scanner.js';
import { TAG } from './tagPair.js';
import { type Draft, readTags } from './tags.js';
import { endingIn } from './termination.js';
import { type Text, withCodes } from './text.js';
import { readTiming, trustedControl } from './timing.js';
import { readVenue, type Venue } from './venue.js';
import { isMoveLike } from './words.js';

const DOUBLE_FORFEIT = /^0\p{Pd}0$/u;

const NEXT_GAME = /\[(?:Event|Site|White) "/g;
const LONGEST_TAG_START = 8;
const FEWEST_STRAY_MOVES = 4;
const NO_ANNOTATIONS: Annotations = {};

/** Without tags, text is a game if it starts with a numbered move, is nothing but moves, or holds several. */
function isGame(text: string, { tags, words, numbers }: ScannedGame, { moves, stop }: MainLine): boolean {
  if (tags.size > 0) return true;
  if (numbers.length > 0 ? isMoveLike(words.slice(text, 0)) : moves.length > 0 && !stop) return true;
  return range(words.length).filter((i) => isMoveLike(words.slice(text, i))).length >= FEWEST_STRAY_MOVES;
}

/** Of a position with no legal move. */
function finalResult({ inCheck, colourToMove }: Board): Colour | 'draw' {
  return inCheck ? opposite(colourToMove) : 'draw';
}

export interface PgnOptions {
  /** Clocks and evals, which take a fifth of the time, may be left out where nothing else of the game rests on them. */
  readonly mayOmitAnnotations?: boolean;
  /** For a typed line, which a late flaw spoils as an early one does. */
  readonly isStrict?: boolean;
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
    const { tags, words } = scanned;
    // The result of a double forfeit looks like castling.
    const isForfeit =
      DOUBLE_FORFEIT.test(words.slice(text, words.length - 1)) &&
      (words.length === 1 || DOUBLE_FORFEIT.test(tags.get(TAG.Result) ?? ''));
    if (isForfeit) words.length--;
    const line = playWords(source, words);
    if (!isGame(text, scanned, line)) return undefined;
    const ordinal = ++this.count;
    const venue = readVenue(tags);
    const game = readTags(tags, venue);
    if (isForfeit) game.ending = 'forfeit';
    const note = hasGarbledName(game) && this.locate(ordinal, scanned.start, GARBLED_NOTE);
    const complete = this.withMoves(game, source, scanned, line, venue);
    return note ? withGarbledNote(complete, note) : complete;
  }

  private withMoves(game: Draft, source: Text, scanned: ScannedGame, line: MainLine, venue: Venue): Game {
    const { text } = source;
    const { tags } = scanned;
    const ordinal = this.count;
    const fault = game.flaw ? undefined : faultIn(source, scanned, line);
    const isLost = fault?.flaw !== undefined && (this.options.isStrict || !fault.isLate);
    const control = tags.get(TAG.TimeControl) ?? '';
    game.timeControl = trustedControl(control, venue);
    const isOmitted = game.flaw || isLost || (this.options.mayOmitAnnotations && game.timeControl);
    const annotations = isOmitted ? NO_ANNOTATIONS : readAnnotations(source, scanned, line);
    readTiming(game, control, venue, annotations);
    if (game.flaw) return game;
    if (isLost) return { ...game, flaw: fault.flaw, flawDetail: this.locate(ordinal, fault.at, fault.cause) };

    if (fault)
      game.caveat = this.locate(
        ordinal,
        fault.at,
        fault.flaw ? `${fault.cause}, ${READ_IN_PART}` : fault.cause,
      );
    const stated = game.result ?? scanned.result;
    // A game that somebody won did not end in stalemate, which spares most games the search.
    const mayBeOver = line.board.inCheck || stated === undefined || stated === 'draw';
    const isOver = mayBeOver && !hasLegalMove(line.board);
    const onBoard = isOver ? finalResult(line.board) : undefined;
    if (scanned.result && stated !== scanned.result) {
      game.caveat = this.locate(ordinal, scanned.end - 1, 'the result differs from the Result tag');
      game.ending = 'disputed';
    } else if (onBoard && line.board.inCheck) game.ending = 'mate';
    else if (game.ending === 'other' && (stated ?? onBoard) === 'draw') game.ending = 'draw';
    else if (game.ending === 'other' || game.ending === 'timeForfeit')
      game.ending = endingIn(scanned.comments.slice(text, scanned.comments.length - 1)) ?? game.ending;
    game.result = game.ending === 'disputed' ? undefined : (stated ?? onBoard);
    game.moves = line.moves;
    game.opening = line.opening;
    game.evals = annotations.evals;
    // PGN does not say whether a draw was agreed or came with the last move.
    game.endedByMove = isOver || (game.ending === 'draw' ? undefined : false);
    return game;
  }
}
