import { Failure } from '../../base/problem.js';
import { type Line, lineOf, openingNameOf, sharedLines } from '../../chess/line.js';
import { answeredIn, type Book, movesTo } from '../repertoire/book/book.js';
import { type Clash, clashesWith } from '../repertoire/chosenMoves.js';
import { type LineToLearn, ownPlies } from '../repertoire/lineToLearn.js';
import type { Activity, Assigned, Content, Progress, Unsaved } from './assignment.js';
import { contentOf, isLearnt, progressOf } from './assignment.js';

export interface HomeworkContent extends Content {
  readonly title: string;
  /** A study's or a file's, with its comments. */
  readonly pgn?: string;
}

export interface Homework extends Assigned<'homework'>, HomeworkContent {
  readonly guildId: string;
  /** Absent if it is for the whole class. */
  readonly userId: string | undefined;
  readonly dueDay: number;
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

/** A line up to and with each move that it sets. */
export function chosenLines({ cards, chosen }: Content): Line[] {
  const [answers, lineFor] = [new Map(chosen), sharedLines()];
  return cards.map(({ position, moves }) => lineFor([...moves, ...[answers.get(position) ?? []].flat()]));
}

/** With those of the others that some student has too. */
export function homeworkClashes(homework: Unsaved<Homework>, others: readonly Homework[]): HomeworkClash[] {
  const plies = chosenLines(homework).flatMap((line) => line.slice(-1));
  return others
    .filter(({ userId }) => userId === undefined || userId === (homework.userId ?? userId))
    .flatMap((other) =>
      clashesWith({ homework: new Map(other.chosen) }, plies).map((clash) => ({ ...clash, other })),
    );
}

export function homeworkProgress(homework: Homework, activity: Activity, today: number): HomeworkProgress {
  const standing = { ...homework, ...progressOf(homework, activity), isPast: today > homework.dueDay };
  return { ...standing, isOverdue: standing.isPast && !isLearnt(standing) };
}

/** A piece of homework, as its student sees it. */
export interface OwnHomework {
  readonly homework: HomeworkProgress;
  /** Its main line, as far as later homework has not changed that. */
  readonly line: Line;
  readonly clashes: readonly Clash[];
}
