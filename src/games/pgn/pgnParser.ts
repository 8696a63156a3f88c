import { numberedMove } from '../../chess/notation.js';
import { replay } from '../../chess/replay.js';
import { hasLegalMove } from '../../chess/rules.js';
import type { Ending, Game } from '../game.js';
import { type GameParser, MAX_GAME_CHARACTERS, OversizedGame } from '../parser.js';
import { readAnnotations } from './annotations.js';
import { type ScannedGame, scanGame } from './scanner.js';
import { readTags } from './tags.js';

/** FICS says how a game ended in its last comment. */
function statedEnding(comment: string = ''): Ending | undefined {
  if (comment.includes('forfeits on time')) return 'flag';
  return comment.endsWith(' resigns') ? 'resignation' : undefined;
}

function toGame({ tags, sans, comments, result, error }: ScannedGame, ordinal: number): Game {
  const header = readTags(tags, result);
  if (header.flaw) return header;
  if (error) return { ...header, flaw: 'unreadable', flawDetail: `game ${ordinal}: ${error}` };

  const { moves, board, opening } = replay(sans);
  if (moves.length < sans.length) {
    const move = numberedMove(sans[moves.length].slice(0, 20), moves.length);
    return { ...header, flaw: 'illegal move', flawDetail: `game ${ordinal}: ${move} cannot be played` };
  }
  const isOver = !hasLegalMove(board);
  return Object.assign(header, readAnnotations(comments, moves.length), {
    moves,
    opening,
    ending: isOver && board.inCheck ? 'mate' : (statedEnding(comments.at(-1)) ?? header.ending),
    // PGN does not say whether a draw was agreed or came with the last move.
    endedByMove: isOver || (header.ending === 'draw' ? undefined : false),
  } satisfies Partial<Game>);
}

/** Text between games has no tags, and does not start with a move. */
function isGame({ tags, sans, numbered }: ScannedGame): boolean {
  return tags.size > 0 || (sans.length > 0 && replay(numbered ? sans.slice(0, 1) : sans).moves.length > 0);
}

export class PgnParser implements GameParser {
  private pending: string = '';
  private count: number = 0;

  push(piece: string): Game[] {
    return this.parse(this.pending + piece, false);
  }

  end(): Game[] {
    return this.parse(this.pending, true);
  }

  private parse(text: string, isFinal: boolean): Game[] {
    const games: Game[] = [];
    let at = 0;
    while (at < text.length) {
      const scan = scanGame(text, at, isFinal);
      if (!scan) break;
      if (isGame(scan.game)) games.push(toGame(scan.game, ++this.count));
      at = scan.end;
    }
    this.pending = text.slice(at);
    if (this.pending.length > MAX_GAME_CHARACTERS) throw new OversizedGame();
    return games;
  }
}
