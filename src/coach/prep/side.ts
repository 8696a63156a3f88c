import { endOf, type Line, nextPly, type Ply } from '../../chess/line.js';
import { gambitMoves, isAmong } from '../findings/gambits.js';
import { type Correction, isError } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type Book, pliesAfter } from '../repertoire/book/book.js';

/** What the caller plays in a position. */
export interface OwnMove {
  readonly ply: Ply;
  /** It is in their book, or is a habit of theirs. */
  readonly isKnown: boolean;
  /** Their book's move or their habit there, if the judge would replace it. */
  readonly warning: Correction | undefined;
}

export type OwnMoves = (line: Line) => OwnMove | undefined;

const MIN_HABIT_GAMES = 2;

/** The book's move; else a gambit that they choose; else the judge's answer, which is their habit if that is sound. */
export function ownMovesOf({ graphs, judge }: CoachedPlayer, book: Book): OwnMoves {
  const gambits = gambitMoves(graphs);
  const warningAbout = (ply: Ply): Correction | undefined => {
    const correction = isAmong(gambits, ply) ? undefined : judge.correctionOf(ply);
    return correction && isError(correction.judgement) ? correction : undefined;
  };
  return (line: Line): OwnMove | undefined => {
    const inBook = pliesAfter(book, line).at(0);
    if (inBook) return { ply: inBook, isKnown: true, warning: warningAbout(inBook) };
    const habits = (graphs[book.colour].at(endOf(line))?.choices ?? []).filter(
      ({ sources }) => sources.length >= MIN_HABIT_GAMES,
    );
    const usual = habits.length > 0 ? nextPly(line, habits[0].move) : undefined;
    if (usual && isAmong(gambits, usual)) return { ply: usual, isKnown: true, warning: undefined };
    const ply = judge.answerAfter(line);
    const warning = usual && warningAbout(usual);
    return ply && { ply, isKnown: habits.some(({ move }) => move === ply.move), warning };
  };
}
