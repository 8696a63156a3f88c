import { WEEK_MS } from '../../base/time.js';
import type { PositionKey } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import { boardAfter, keysAfter } from '../../chess/fen.js';
import { type Line, movesOf } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { distinctBy, rankBy } from '../../stats/group.js';
import { DETOUR_PLIES } from '../player/graphs.js';
import type { SampledGame } from '../player/sample.js';
import type { KeptPreparation } from '../prep/prep.js';
import type { ChosenMoves, MovesByPosition } from '../repertoire/chosenMoves.js';
import { type LineToLearn, ownPlies } from '../repertoire/lineToLearn.js';
import { type Card, cardAfter } from './cards.js';
import type { Goal } from './goal.js';
import type { Homework } from './homework.js';
import type { LearningTask } from './week/tasks.js';

/** What an assignment asks for. The database stores it, so its fields keep their names. */
export interface Content {
  readonly colour: Colour;
  /** The main line. */
  readonly moves: readonly Move[];
  readonly cards: readonly Card[];
  /** The moves that it puts into the repertoire. In its other positions, the repertoire has the say. */
  readonly chosen: readonly (readonly [PositionKey, Move])[];
  /** A game counts only in the cards from this ply on, since the first moves are played anyway. */
  readonly countedFromPly?: number;
  /** Of the exercises or games that it asks for, in place of cards. */
  readonly count?: number;
}

export interface Assigned<Kind extends string> extends Content {
  readonly kind: Kind;
  readonly id: number;
  readonly setAtMs: number;
}

export type Assignment =
  Homework | Goal | LearningTask | Assigned<'lesson'> | Assigned<'sparring'> | KeptPreparation;

/** One that has yet to be stored. */
export type Unsaved<A extends Assignment = Assignment> = A extends unknown ? Omit<A, 'id'> : never;

/** In how many games a move was called for, and in how many of those it was played. */
export interface Visits {
  readonly came: number;
  readonly played: number;
}

export interface Progress {
  /** The cards whose move has been found in a drill since it was set. */
  readonly learnt: number;
  readonly visits: Visits;
}

/** What a member has done, as far back as their oldest assignment. */
export interface Activity {
  readonly games: readonly SampledGame[];
  /** When that move was last found there in a drill; 0 for never. */
  readonly foundAtMs: (position: PositionKey, move: Move) => number;
  readonly answerTo: (card: Card) => Move | undefined;
}

/** The most that a member holds, after which the oldest goes. */
export const MOST_HELD = { goal: 1, lesson: 10, prep: 6, sparring: 20 };

export function assignmentsOfKind<Kind extends Assignment['kind']>(
  all: readonly Assignment[],
  kind: Kind,
): Extract<Assignment, { kind: Kind }>[] {
  return all.filter((each): each is Extract<Assignment, { kind: Kind }> => each.kind === kind);
}

/** The player's moves of the line are chosen, and `further` lead to more positions to practise. */
export function contentOf(subject: LineToLearn, further: readonly Line[] = []): Content {
  const own = ownPlies(subject);
  const lines = [...own.map(({ index }) => subject.line.slice(0, index)), ...further];
  return {
    colour: subject.colour,
    moves: movesOf(subject.line),
    cards: distinctBy(lines.map(cardAfter), ({ position }) => position),
    chosen: [...new Map(own.map(({ before, move }) => [before.key(), move]))],
  };
}

/** Of two of a kind that differ, the later has the say. */
export function movesChosenBy(assignments: readonly Assignment[]): ChosenMoves {
  const movesBy = (kind: Assignment['kind']): MovesByPosition =>
    new Map(
      rankBy(assignmentsOfKind(assignments, kind), ({ setAtMs }) => -setAtMs).flatMap(({ chosen }) => chosen),
    );
  return {
    homework: movesBy('homework'),
    goal: movesBy('goal'),
    lesson: movesBy('lesson'),
    task: movesBy('task'),
  };
}

/** After a week, a lesson's moves no longer have the say over the player's habits, and its cards ask for those. */
export function withoutOldLessons(assignments: readonly Assignment[], nowMs: number): Assignment[] {
  return assignments.filter(({ kind, setAtMs }) => kind !== 'lesson' || nowMs - setAtMs < WEEK_MS);
}

export function gamesSince(games: readonly SampledGame[], sinceMs: number): SampledGame[] {
  return games.filter(({ game }) => (game.playedAtMs ?? 0) >= sinceMs);
}

/** Each game says, for every time that the move was called for, whether it was played. */
export function visitsIn(games: readonly (readonly boolean[])[]): Visits {
  const came = games.filter(({ length }) => length > 0);
  return { came: came.length, played: came.filter((answers) => answers.every(Boolean)).length };
}

/** Of one game, the moves that were made where a card is counted, and the card's answer. By any move order. */
export function answersGiven(
  { cards, countedFromPly = 0 }: Content,
  { games, answerTo }: Omit<Activity, 'foundAtMs'>,
): { card: Card; wanted: Move | undefined; played: Move }[][] {
  const counted = cards.filter(({ moves }) => moves.length >= countedFromPly);
  const asked = new Map(counted.map((card) => [card.position, { card, wanted: answerTo(card) }]));
  const colours = new Set(counted.map(({ moves }) => moverAt(moves.length)));
  const plies = Math.max(...counted.map(({ moves }) => moves.length)) + 1 + DETOUR_PLIES;
  const start = boardAfter().key();
  return games
    .filter(({ colour }) => colours.has(colour))
    .map(({ game, colour }) => {
      const moves = game.moves.slice(0, plies);
      const before = [start, ...keysAfter(moves)];
      return moves.flatMap((played, ply) => {
        const question = asked.get(before[ply]);
        return question && moverAt(ply) === colour ? { ...question, played } : [];
      });
    });
}

export function visitsTo(content: Content, activity: Omit<Activity, 'foundAtMs'>): Visits {
  return visitsIn(
    answersGiven(content, activity).map((answers) => answers.map(({ wanted, played }) => wanted === played)),
  );
}

/** A card that was learnt stays so when later homework changes its answer. */
export function unlearntCards(
  { cards, chosen, setAtMs }: Assignment,
  { foundAtMs, answerTo }: Omit<Activity, 'games'>,
): Card[] {
  const own = new Map(chosen);
  return cards.filter((card) =>
    [own.get(card.position), answerTo(card)].every(
      (move) => move === undefined || foundAtMs(card.position, move) < setAtMs,
    ),
  );
}

export function progressOf(assignment: Assignment, activity: Activity): Progress {
  return {
    learnt: assignment.cards.length - unlearntCards(assignment, activity).length,
    visits: visitsTo(assignment, { ...activity, games: gamesSince(activity.games, assignment.setAtMs) }),
  };
}

export function sizeOf({ cards, count }: Pick<Content, 'cards' | 'count'>): number {
  return count ?? cards.length;
}

export function isLearnt(progress: Progress & Pick<Content, 'cards' | 'count'>): boolean {
  return progress.learnt === sizeOf(progress);
}
