import type { PositionKey } from '../../../chess/board.js';
import { boardAfter } from '../../../chess/fen.js';
import type { Move } from '../../../chess/move.js';
import { mean } from '../../../stats/describe.js';
import { countEach, rankBy } from '../../../stats/group.js';
import { hashText } from '../../../stats/random.js';
import type { ExplainedMistake } from '../../explain/judged.js';
import type { QuizSolution } from '../../room/marking.js';
import type { WeeklyPuzzle } from '../summary/puzzle.js';
import type { Summary } from '../summary/summary.js';

/** One member of a leaderboard, in the week before a post. */
export interface MemberWeek {
  readonly userId: string;
  readonly name: string;
  readonly summary: Pick<Summary, 'losses' | 'mended' | 'puzzle'>;
  readonly practisedDays: number;
  readonly hasSolved: boolean;
}

interface CleanWeek {
  readonly name: string;
  /** How much less winning chance their openings gave up than their earlier ones, as a share. */
  readonly saved: number;
  readonly games: number;
}

/** What members did in a week. It holds nothing that went badly. */
export interface Highlights {
  readonly cleanest: readonly CleanWeek[];
  readonly mended: readonly string[];
  readonly practised: readonly string[];
  readonly solved: readonly string[];
}

export const MIN_PRACTISED_DAYS = 3;
const CLEAN = { minGames: 5, minBaselineGames: 20, minSaved: 0.1, named: 3 };
/** A few games are believed less, and past `games` more of them win nothing. */
const TRUST = { games: 10, priorGames: 5 };

function cleanWeek({ name, summary }: MemberWeek, sinceMs: number): CleanWeek[] {
  const lossesOf = (isInWeek: boolean): number[] =>
    summary.losses.filter(([atMs]) => atMs >= sinceMs === isInWeek).map(([, loss]) => loss);
  const [week, baseline] = [lossesOf(true), lossesOf(false)];
  const saved = 1 - mean(week) / mean(baseline);
  const isEnough = week.length >= CLEAN.minGames && baseline.length >= CLEAN.minBaselineGames;
  return isEnough && saved >= CLEAN.minSaved ? [{ name, saved, games: week.length }] : [];
}

function trustIn(games: number): number {
  const counted = Math.min(games, TRUST.games);
  return counted / (counted + TRUST.priorGames);
}

/** The lists that rank nobody are in another order each week, since a large club's are cut short. */
export function highlightsOf(members: readonly MemberWeek[], sinceMs: number, week: number): Highlights {
  const shuffled = rankBy(members, ({ name }) => hashText(name, week));
  const namesOf = (did: (member: MemberWeek) => boolean): string[] =>
    shuffled.filter(did).map(({ name }) => name);
  const clean = members.flatMap((member) => cleanWeek(member, sinceMs));
  return {
    cleanest: rankBy(
      rankBy(clean, ({ saved, games }) => saved * trustIn(games)).slice(0, CLEAN.named),
      ({ saved }) => saved,
    ),
    mended: namesOf(({ summary }) => summary.mended.some(({ atMs }) => atMs >= sinceMs)),
    practised: namesOf(({ practisedDays }) => practisedDays >= MIN_PRACTISED_DAYS),
    solved: namesOf(({ hasSolved }) => hasSolved),
  };
}

/** A puzzle, and whose game it is from. */
export interface OwnedPuzzle {
  readonly userId: string;
  readonly puzzle: WeeklyPuzzle;
}

/** A position that has not been set before: of a member whose games have given none lately, and then the subtler. */
export function choosePuzzle(
  members: readonly MemberWeek[],
  earlier: readonly OwnedPuzzle[],
  sinceMs: number,
  week: number,
): OwnedPuzzle | undefined {
  const keyOf = ({ puzzle }: OwnedPuzzle): PositionKey => boardAfter(puzzle.moves).key();
  const used = earlier.map(keyOf);
  const fresh = rankBy(members, ({ name }) => hashText(name, week))
    .flatMap(({ userId, summary: { puzzle } }) =>
      puzzle && puzzle.playedAtMs >= sinceMs ? { userId, puzzle } : [],
    )
    .filter((each) => !used.includes(keyOf(each)));
  const timesChosen = countEach(earlier.map(({ userId }) => userId));
  return rankBy(
    fresh,
    ({ userId, puzzle }) => Number(puzzle.isSubtle) - 2 * (timesChosen.get(userId) ?? 0),
  ).at(0);
}

/** A position of the week, and how it has been answered by those on the leaderboard. */
export interface PuzzleStanding {
  readonly week: number;
  readonly puzzle: WeeklyPuzzle;
  /** Its player's, if they agree. */
  readonly name: string | undefined;
  readonly answers: number;
  readonly solution: QuizSolution;
}

/** The position that is open, and the one before it, whose answer may be told. */
export interface Puzzles {
  readonly present: PuzzleStanding | undefined;
  readonly last: PuzzleStanding | undefined;
}

/** What the weekly post has beside its ranking. */
export interface ClubWeek extends Puzzles {
  readonly highlights: Highlights;
}

export interface PuzzleAnswer extends PuzzleStanding {
  readonly given: Move;
  /** Why the given move is wrong, if the engine's lines are stored. */
  readonly mistake: ExplainedMistake | undefined;
  /** Only a first answer is, of somebody on the board whose game it was not. */
  readonly isCounted: boolean;
  readonly isOwn: boolean;
}
