import { Failure } from '../../base/problem.js';
import type { Colour } from '../../chess/colour.js';
import { endingOf } from '../../chess/ending.js';
import { type Line, lineOf, movesOf, openingNameOf, sharedLines } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { groupBy } from '../../stats/group.js';
import type { Audience } from '../club/class/audience.js';
import { answeredIn, type Book, movesTo } from '../repertoire/book/book.js';
import { type Clash, clashesWith } from '../repertoire/chosenMoves.js';
import { type LineToLearn, ownPlies, toLearn } from '../repertoire/lineToLearn.js';
import type { Activity, Assigned, Content, Progress, Unsaved } from './assignment.js';
import { answersGiven, contentOf, gamesSince, isLearnt, progressOf } from './assignment.js';
import { courseContent } from './course/course.js';
import type { Outline } from './course/outline.js';

export interface HomeworkContent extends Content {
  readonly title: string;
  /** A study's or a file's, with its comments. */
  readonly pgn?: string;
  /** Absent for a line, a study or a file. `positions` are a class's lesson's, and may be of either colour. */
  readonly form?: 'course' | 'positions' | 'exercises' | 'game';
  /** Of a course, how many of its moves are the opening's own. */
  readonly openingPlies?: number;
}

/** Half of a class, as it was when the homework was set. */
export interface Group {
  readonly audience: Exclude<Audience, 'all'>;
  readonly studentIds: readonly number[];
}

/** A move that a student did not find. */
export interface Miss {
  /** Up to and with the move that was wanted. */
  readonly moves: readonly Move[];
  readonly played: Move;
  readonly times: number;
  /** It was in a real game, and not in practice. */
  readonly isInGame?: boolean;
}

export interface Homework extends Assigned<'homework'>, HomeworkContent {
  readonly guildId: string;
  /** Absent if it is for the whole class. */
  readonly userId: string | undefined;
  readonly group?: Group;
  readonly dueDay: number;
  /** The coach's own words. */
  readonly note?: string;
  readonly isReminded?: boolean;
  /** It clashes with other homework, and nobody has it until the coach confirms it. */
  readonly isDraft?: boolean;
}

export interface HomeworkProgress extends Homework, Progress {
  readonly isPast: boolean;
  readonly isOverdue: boolean;
}

/** Where two pieces of homework have different moves. */
export interface HomeworkClash extends Clash {
  readonly other: Homework;
}

/** A week of drills at the day's limit. */
export const MAX_HOMEWORK_POSITIONS = 100;
export const MAX_HOMEWORK_CHARACTERS = 200_000;
/** For the whole class, and again for each student. */
export const MAX_OPEN_HOMEWORK = 10;
export const LATEST_DUE_DAYS = 90;
/** After its date, it is still drilled, and its games are still counted. */
export const KEPT_DAYS = 14;
export const MAX_EXERCISES = 30;
export const MAX_NOTE_LENGTH = 300;
const STUDY_COUNTED_FROM_PLY = 4;

function requirePositions(count: number): void {
  if (count === 0) throw new Failure({ kind: 'unusableHomework', cause: 'noMove' });
  if (count > MAX_HOMEWORK_POSITIONS) throw new Failure({ kind: 'unusableHomework', cause: 'tooLarge' });
}

export function lineHomework(subject: LineToLearn): HomeworkContent {
  const countedFromPly = ownPlies(subject).at(-1)?.index ?? -1;
  const line = subject.line.slice(0, countedFromPly + 1);
  const content = contentOf({ ...subject, line });
  requirePositions(content.cards.length);
  return { ...content, title: openingNameOf(line), countedFromPly };
}

export function studyHomework(book: Book, title: string | undefined, pgn: string): HomeworkContent {
  const positions = answeredIn(book, 'on');
  requirePositions(positions.length);
  const deepest = positions[positions.length - 1];
  const moves = [...movesTo(deepest), deepest.moves[0].move];
  return {
    title: title ?? openingNameOf(lineOf(moves)),
    colour: book.colour,
    moves,
    cards: positions.map((each) => ({ position: each.key, moves: movesTo(each) })),
    chosen: positions.map((each) => [each.key, each.moves[0].move]),
    countedFromPly: Math.min(STUDY_COUNTED_FROM_PLY, deepest.index),
    pgn,
  };
}

export function courseHomework(outline: Outline): HomeworkContent {
  const { opening, steps } = outline;
  requirePositions(steps.length);
  const content = courseContent(outline);
  requirePositions(content.cards.length);
  const title = openingNameOf(lineOf(opening));
  return { ...content, title, form: 'course', openingPlies: opening.length, countedFromPly: opening.length };
}

/** Each line ends in the move to find, and only that is set. */
export function positionsHomework(title: string, lines: readonly Line[]): HomeworkContent {
  const parts = lines.map((line) => contentOf(toLearn(line, line[line.length - 1])));
  return {
    ...parts[0],
    title,
    form: 'positions',
    cards: parts.flatMap(({ cards }) => cards),
    chosen: parts.flatMap(({ chosen }) => chosen),
  };
}

/** Each student's are in their own openings, and at their own level. */
export function exercisesHomework(count: number): HomeworkContent {
  return { title: '', form: 'exercises', count, colour: 'white', moves: [], cards: [], chosen: [] };
}

/** One game against the bot, from the line's end. */
export function gameHomework(colour: Colour, line: Line): HomeworkContent {
  if (endingOf(line)) throw new Failure({ kind: 'unusableHomework', cause: 'noMove' });
  const title = openingNameOf(line);
  return { title, form: 'game', count: 1, colour, moves: movesOf(line), cards: [], chosen: [] };
}

/** Whether a round may ask it. One student's is private, and a lesson's positions are from students' games. */
export function isForTheRoom({ userId, form }: Homework): boolean {
  return userId === undefined && (form === undefined || form === 'course');
}

/** A line up to and with each move that it sets. */
export function chosenLines({ cards, chosen }: Content): Line[] {
  const [answers, lineFor] = [new Map(chosen), sharedLines()];
  return cards.map(({ position, moves }) => lineFor([...moves, ...[answers.get(position) ?? []].flat()]));
}

/** With those of the others that some student has too. */
export function homeworkClashes(homework: Unsaved<Homework>, others: readonly Homework[]): HomeworkClash[] {
  const plies = chosenLines(homework).flatMap((line) => line.slice(-1));
  const ids = homework.group?.studentIds;
  return others
    .filter(({ userId }) => userId === undefined || userId === (homework.userId ?? userId))
    .filter(({ group }) => !ids || !group || group.studentIds.some((id) => ids.includes(id)))
    .flatMap((other) =>
      clashesWith({ homework: new Map(other.chosen) }, plies).map((clash) => ({ ...clash, other })),
    );
}

/** `done` is the number of exercises or games, where it asks for those. */
export function homeworkProgress(
  homework: Homework,
  activity: Activity,
  today: number,
  done: number = 0,
): HomeworkProgress {
  const progress = progressOf(homework, activity);
  const learnt = homework.count === undefined ? progress.learnt : Math.min(done, homework.count);
  const standing = { ...homework, ...progress, learnt, isPast: today > homework.dueDay };
  return { ...standing, isOverdue: standing.isPast && !isLearnt(standing) };
}

/** Where real games since it was set have left it. */
export function missesInGames(homework: Homework, activity: Activity): Miss[] {
  // Where other homework has the say, its move is not this coach's to see.
  const own = new Map(homework.chosen);
  const misses = answersGiven(homework, { ...activity, games: gamesSince(activity.games, homework.setAtMs) })
    .flat()
    .flatMap(({ card, wanted, played }) =>
      wanted === undefined || wanted === played || wanted !== own.get(card.position)
        ? []
        : { moves: [...card.moves, wanted], played },
    );
  return Array.from(groupBy(misses, ({ moves, played }) => `${moves} ${played}`).values(), (same) => ({
    ...same[0],
    times: same.length,
    isInGame: true,
  }));
}

/** A piece of homework, as its student sees it. */
export interface OwnHomework {
  readonly homework: HomeworkProgress;
  /** Its main line, as far as later homework has not changed that. */
  readonly line: Line;
  readonly clashes: readonly Clash[];
  /** They have yet to agree to the present list of what their coach sees. */
  readonly isAsked: boolean;
}
