import { moverAt } from '../../../chess/colour.js';
import { endOf, type Line, lineOf, nextPly, type Ply, pliesFrom } from '../../../chess/line.js';
import { sum } from '../../../stats/describe.js';
import { groupBy, rankBy } from '../../../stats/group.js';
import { isKnown } from '../../judge.js';
import { type MoveChance, replyChances } from '../../player/chances.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import type { GameSide } from '../../player/sample.js';
import { type Clash, clashesWith } from '../chosenMoves.js';
import { type Mistake, mistakesAmong } from '../correction.js';
import { evenChances, type LikelyLine, likelyLines } from '../likelyLines.js';
import { type Book, movesOn, pliesAfter } from './book.js';
import type { BookCheck } from './check.js';

/** Where a game and the book part. */
export interface Deviation extends Pick<BookCheck, 'outcome' | 'isUncovered'> {
  readonly line: Line;
  readonly played: Ply | undefined;
  readonly bookPlies: readonly Ply[];
}

/** How a book meets the games that its owner is likely to have. */
interface Reach {
  /** The player's turns, likeliest first, whether or not the book has an answer. */
  readonly turns: readonly LikelyLine[];
  /** The first moves of branches that the player will hardly ever meet, the earliest first. */
  readonly rare: readonly Line[];
}

/** What is wrong with the moves that a book has just been given. */
export interface BookCheckup {
  /** How many of them have been judged. */
  readonly judged: number;
  readonly mistakes: readonly Mistake[];
  /** With the sources that have the say over a book. */
  readonly clashes: readonly (Clash & { readonly line: Line })[];
}

const RARE_CHANCE = 1 / 1000;
/** Where the peers have no table, the chance of a book's reply that the model hardly expects. */
const UNEXPECTED_CHANCE = 0.02;
/** Each costs two searches. */
const CHECKED_MOVES = 60;

export function deviationOf(
  { game }: GameSide,
  { outcome, ply, bookMoves, isUncovered }: BookCheck,
): Deviation {
  const line = lineOf(game.moves.slice(0, ply));
  const played = pliesFrom(endOf(line), ply, game.moves.slice(ply, ply + 1)).at(0);
  return { outcome, isUncovered, line, played, bookPlies: bookMoves.map((move) => nextPly(line, move)) };
}

/** Leaving the book is no fault where it has been overruled. */
export function isWorthTelling({ repertoire, judge }: CoachedPlayer, { outcome, line }: Deviation): boolean {
  return outcome !== 'left' || judge.tentatively(() => repertoire.answerAt(endOf(line)))?.source === 'book';
}

export function reachOfBook(player: CoachedPlayer, book: Book): Reach {
  const { colour } = book;
  const movesAfter = (line: Line): MoveChance[] => {
    const inBook = movesOn(book.moves.get(endOf(line).key()));
    if (moverAt(line.length) === colour) return evenChances(inBook);
    const known = replyChances(player, colour, endOf(line));
    if (player.popular.peers(endOf(line))) return known;
    const unexpected = inBook.filter(({ move }) => !known.some((each) => each.move === move));
    return [...known, ...unexpected.map(({ move }) => ({ move, chance: UNEXPECTED_CHANCE }))];
  };
  const byPosition = groupBy(likelyLines(movesAfter, RARE_CHANCE), ({ line }) => endOf(line).key());
  const reached = Array.from(byPosition.values(), (same) => ({
    line: same[0].line,
    chance: sum(same.map(({ chance }) => chance)),
  }));
  const rare = reached
    .filter(({ line }) => moverAt(line.length) !== colour && player.popular.peers(endOf(line)))
    .flatMap(({ line }) => pliesAfter(book, line).map((ply) => [...line, ply]))
    .filter((line) => !byPosition.has(endOf(line).key()));
  return {
    turns: rankBy(
      reached.filter(({ line }) => moverAt(line.length) === colour),
      ({ chance }) => chance,
    ),
    rare: rankBy(rare, ({ length }) => -length),
  };
}

/** The book's own moves at those turns, each at the end of its line. */
export function likeliestMoves(book: Book, turns: readonly LikelyLine[]): Line[] {
  return turns
    .flatMap(({ line }) => pliesAfter(book, line).map((ply) => [...line, ply]))
    .slice(0, CHECKED_MOVES);
}

/** Of the last move of each line. */
export function checkupOf(player: CoachedPlayer, lines: readonly Line[]): BookCheckup {
  const checked = lines.slice(0, CHECKED_MOVES);
  return {
    judged: checked.filter((line) => isKnown(player.judge.judge(line[line.length - 1]))).length,
    mistakes: mistakesAmong(player, checked),
    clashes: checked.flatMap((line) =>
      clashesWith(player.repertoire.chosen, line.slice(-1)).map((clash) => ({ ...clash, line })),
    ),
  };
}
