import type { Colour } from '../../chess/colour.js';
import { lineOf, movesOf, openingNameOf, pliesBy } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { Failure } from '../../problem.js';
import type { SampledGame } from '../player/sample.js';
import { answeredIn, type Book, movesTo } from '../repertoire/book/book.js';
import { type StoredCard, withoutBoards } from './deck.js';
import type { LineToLearn } from './goal.js';
import { type Visits, visitsTo } from './visits.js';

/** What a coach sets. The database stores it, so its fields keep their names. */
export interface Material {
  readonly title: string;
  readonly colour: Colour;
  /** The main line, up to the last move to learn. */
  readonly moves: readonly Move[];
  readonly cards: readonly StoredCard[];
  /** A game counts only in the cards from this ply on, since the first moves are played anyway. */
  readonly countedFromPly: number;
  /** A study's or a file's, with its comments. */
  readonly pgn?: string;
}

export interface Homework extends Material {
  readonly id: number;
  readonly guildId: string;
  /** Absent if it is for the whole class. */
  readonly userId: string | undefined;
  readonly setAtMs: number;
  readonly dueDay: number;
}

export interface HomeworkProgress {
  readonly homework: Homework;
  /** The cards that have been answered with their move since it was set. */
  readonly learnt: number;
  readonly visits: Visits;
  readonly isPast: boolean;
  readonly isOverdue: boolean;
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

/** That colour's moves from `branchPly` on. Nothing if it has none. */
export function lineMaterial({ colour, line, branchPly }: LineToLearn): Material | undefined {
  const own = pliesBy(colour, line.slice(branchPly));
  const last = own.at(-1);
  if (!last) return undefined;
  const main = line.slice(0, last.index + 1);
  // A line may pass through a position twice, and a position has one card.
  const cards = new Map(
    own.map((answer) => [answer.before.key(), withoutBoards({ line: line.slice(0, answer.index), answer })]),
  );
  return {
    title: openingNameOf(main),
    colour,
    moves: movesOf(main),
    cards: [...cards.values()],
    countedFromPly: last.index,
  };
}

export function studyMaterial(book: Book, title: string | undefined, pgn: string): Material | undefined {
  const positions = answeredIn(book, 'on');
  if (positions.length > MAX_HOMEWORK_POSITIONS)
    throw new Failure({ kind: 'unusableHomework', cause: 'tooLarge' });
  const cards = positions.map((each) => ({
    position: each.key,
    moves: movesTo(each),
    answer: each.moves[0].move,
  }));
  const deepest = cards.at(-1);
  if (!deepest) return undefined;
  const moves = [...deepest.moves, deepest.answer];
  const countedFromPly = Math.min(STUDY_COUNTED_FROM_PLY, deepest.moves.length);
  return {
    title: title ?? openingNameOf(lineOf(moves)),
    colour: book.colour,
    moves,
    cards,
    countedFromPly,
    pgn,
  };
}

/** `games` are those since it was set. */
export function homeworkProgress(
  homework: Homework,
  learnt: number,
  games: readonly SampledGame[],
  today: number,
): HomeworkProgress {
  const { cards, countedFromPly, dueDay } = homework;
  const visits = visitsTo(
    cards.filter(({ moves }) => moves.length >= countedFromPly),
    games,
  );
  return {
    homework,
    learnt,
    visits,
    isPast: today > dueDay,
    isOverdue: today > dueDay && learnt < cards.length,
  };
}

export function isLearnt({ homework, learnt }: HomeworkProgress): boolean {
  return learnt === homework.cards.length;
}
