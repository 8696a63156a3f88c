import { hasLegalMove } from '../../chess/legalMoves.js';
import { range } from '../../stats/group.js';
import { LATE_FLAW_PLIES } from '../game.js';
import { MAX_GAME_CHARACTERS } from '../limits.js';
import { type MainLine, misnumberedAt } from './mainLine.js';
import type { ScannedGame } from './scanner.js';
import type { Text } from './text.js';

/** What is wrong with a game's text. Without a flaw, it is only worth a note. */
interface Fault {
  readonly at: number;
  readonly cause: string;
  readonly flaw?: 'illegal move' | 'unreadable';
  /** The moves before it are sure, and enough to keep the game for. */
  readonly isLate?: boolean;
}

export const TOO_LONG: string = `it has over ${MAX_GAME_CHARACTERS / 1e6} million characters`;

export function faultIn(source: Text, scanned: ScannedGame, line: MainLine): Fault | undefined {
  const { start, end, error, words, comments } = scanned;
  const { stop, moves, board } = line;
  if (end - start > MAX_GAME_CHARACTERS) return { flaw: 'unreadable', at: start, cause: TOO_LONG };
  if (error) {
    const isAfterMoves = !stop && words.start(words.length - 1) < error.at;
    return { ...error, flaw: 'unreadable', isLate: isAfterMoves && moves.length >= LATE_FLAW_PLIES };
  }
  if (stop?.kind === 'null move') return { at: stop.at, cause: stop.cause };
  if (stop) {
    // After a mate, a DGT board records the kings that are put in the centre.
    const isLate =
      stop.kind === 'illegal move' &&
      (moves.length >= LATE_FLAW_PLIES || (moves.length > 0 && !hasLegalMove(board)));
    return { at: stop.at, cause: stop.cause, flaw: stop.kind, isLate };
  }

  const slip = misnumberedAt(source, scanned, line);
  if (slip === undefined) return undefined;
  const lostBrace = range(comments.length).find((i) => comments.slice(source.text, i).includes('{'));
  return lostBrace === undefined
    ? { at: slip, cause: 'the move numbers do not fit, so a move may be missing' }
    : { flaw: 'unreadable', at: comments.start(lostBrace), cause: 'a comment is never closed' };
}
