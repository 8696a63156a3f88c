import { moverAt } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { FIRST_PLIES } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { type Book, type BookMove, movesOn, positionsIn } from './book.js';

/** How a game went with a book. Only `left` is the player's lapse. */
export interface BookCheck {
  readonly outcome: 'left' | 'surprised' | 'ran out' | 'inside';
  /** Of the move that the book lacks; the game's length if there is none. */
  readonly ply: number;
  /** What the book has there. */
  readonly bookMoves: readonly Move[];
  /** The opponent's very first move took the game out of the book, for good. */
  readonly isUncovered: boolean;
  /** The player's moves for which the book had an answer. */
  readonly answered: number;
}

/** Returns the check for a game with the book's colour. It goes on after a departure, since a game may come back. */
export function checkerFor(book: Book): (moves: readonly Move[]) => BookCheck {
  const on = new Map<number, readonly BookMove[]>(
    positionsIn(book, 'on').map(({ board, moves }) => [board.key(), movesOn(moves)]),
  );
  return (moves: readonly Move[]): BookCheck => {
    const board = boardAfter();
    let first: Pick<BookCheck, 'outcome' | 'ply' | 'bookMoves'> | undefined;
    let answered = 0;
    let lastInBook = 0;
    for (const [ply, move] of moves.entries()) {
      const bookMoves = on.get(board.key())?.map((each) => each.move) ?? [];
      const isOwn = moverAt(ply) === book.colour;
      if (bookMoves.length > 0) lastInBook = ply;
      if (bookMoves.length > 0 && isOwn) answered++;
      if (bookMoves.length === 0) first ??= { outcome: 'ran out', ply, bookMoves };
      else if (!bookMoves.includes(move)) {
        if (!isOwn) first ??= { outcome: 'surprised', ply, bookMoves };
        else if (first?.outcome !== 'left') first = { outcome: 'left', ply, bookMoves };
      }
      board.play(move);
    }
    const ending = first ?? { outcome: 'inside', ply: moves.length, bookMoves: [] };
    return { ...ending, answered, isUncovered: ending.outcome === 'surprised' && lastInBook < FIRST_PLIES };
  };
}
