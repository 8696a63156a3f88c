import type { Colour } from '../../../chess/colour.js';
import { endOf, type Line } from '../../../chess/line.js';
import { mean } from '../../../stats/describe.js';
import { countEach, distinctBy } from '../../../stats/group.js';
import { type Advice, adviceOn } from '../../findings/advice.js';
import { type BookGap, bookGaps } from '../../findings/gaps.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import { type GameRef, gameRef } from '../../player/gameRef.js';
import { type Mistake, mistakesAmong } from '../correction.js';
import type { Book } from './book.js';
import type { BookChange } from './change.js';
import { type BookCheck, checkGame } from './check.js';
import { type Deviation, deviationOf, isWorthTelling, likeliestMoves, reachOfBook } from './coverage.js';
import type { StudyAddress, StudyTrouble } from './study.js';

export interface StudyNews {
  readonly colour: Colour;
  readonly study: (StudyAddress & { readonly trouble: StudyTrouble | undefined }) | undefined;
  /** Those that the member has not heard of, the latest first. */
  readonly updates: readonly BookChange[];
}

export interface BookReport {
  readonly games: number;
  readonly answeredPerGame: number;
  readonly outcomes: ReadonlyMap<BookCheck['outcome'], number>;
  /** Where the player left the book: the latest game in each position. */
  readonly slips: readonly (Deviation & { readonly game: GameRef })[];
  readonly gaps: readonly Advice<BookGap>[];
  /** Among its likeliest moves, as far as they have been judged. */
  readonly mistakes: readonly Mistake[];
  readonly rare: readonly Line[];
}

/** All that `/book` says of one colour. */
export interface BookStatus extends StudyNews {
  readonly isEmpty: boolean;
  /** Those that are drilled. */
  readonly positions: number;
  readonly report: BookReport;
  readonly lastChange: BookChange | undefined;
}

const SHOWN_SLIPS = 2;
const RECENT_GAMES = 50;

export function bookReport(player: CoachedPlayer, book: Book): BookReport {
  const { turns, rare } = reachOfBook(player, book);
  const checked = player.sample.games
    .filter(({ colour }) => colour === book.colour)
    .slice(0, RECENT_GAMES)
    .map((side) => ({ side, result: checkGame(book, side.game.moves) }));
  const slips = checked
    .filter(({ result }) => result.outcome === 'left')
    .map(({ side, result }) => ({ ...deviationOf(side, result), game: gameRef(side) }))
    .filter((slip) => isWorthTelling(player, slip));
  return {
    games: checked.length,
    answeredPerGame: checked.length > 0 ? mean(checked.map(({ result }) => result.answered)) : 0,
    outcomes: countEach(checked.map(({ result }) => result.outcome)),
    slips: distinctBy(slips, ({ line }) => endOf(line).key()).slice(0, SHOWN_SLIPS),
    gaps: adviceOn(player, bookGaps(player, book, turns)),
    mistakes: player.judge.tentatively(() => mistakesAmong(player, likeliestMoves(book, turns))),
    rare,
  };
}
