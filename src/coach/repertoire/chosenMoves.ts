import type { Board, PositionKey } from '../../chess/board.js';
import type { ByColour } from '../../chess/colour.js';
import { makePly, type Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { type Book, isEmpty, movesOn } from './book/book.js';

/** Whose word a chosen move is. Where two differ, the earlier has the say. */
export const CHOSEN_SOURCES = ['homework', 'deliberate', 'goal', 'book', 'lesson', 'task'] as const;

export type ChosenSource = (typeof CHOSEN_SOURCES)[number];

/** Moves by the position that they are made in. */
export type MovesByPosition = ReadonlyMap<PositionKey, Move>;

/** What the player, or their coach, has said that they play. */
export interface ChosenMoves extends Partial<Record<Exclude<ChosenSource, 'book'>, MovesByPosition>> {
  readonly books?: ByColour<Book>;
}

/** What one source has in a position. Only a book has several moves, and its main one comes first. */
export interface Chosen {
  readonly source: ChosenSource;
  readonly moves: readonly Move[];
}

/** A move that is about to be chosen, where a source has others. */
export interface Clash {
  readonly added: Ply;
  readonly source: ChosenSource;
  readonly present: readonly Ply[];
}

/** A deliberate move is not private: it only keeps a correction out of a reply. */
export function hasPrivateMoves({ homework, goal, lesson, task, books }: ChosenMoves): boolean {
  return (
    [homework, goal, lesson, task].some((moves) => moves?.size) || !Object.values(books ?? {}).every(isEmpty)
  );
}

export function chosenAt(chosen: ChosenMoves, board: Board): Chosen[] {
  return CHOSEN_SOURCES.map((source): Chosen => {
    if (source !== 'book') return { source, moves: [chosen[source]?.get(board.key()) ?? []].flat() };
    const inBook = movesOn(chosen.books?.[board.colourToMove].moves.get(board.key()));
    return { source, moves: inBook.map(({ move }) => move) };
  }).filter(({ moves }) => moves.length > 0);
}

/** A lesson or a task gives way without a question, so it makes none. */
export function clashesWith(chosen: ChosenMoves, plies: readonly Ply[]): Clash[] {
  return [...new Map(plies.map((ply) => [ply.before.key(), ply])).values()].flatMap((added) =>
    chosenAt(chosen, added.before)
      .filter(({ source, moves }) => source !== 'lesson' && source !== 'task' && !moves.includes(added.move))
      .map(({ source, moves }) => ({
        added,
        source,
        present: moves.map((move) => makePly(added.before, added.index, move)),
      })),
  );
}
