import { moverAt } from '../../../chess/colour.js';
import { boardAfter } from '../../../chess/fen.js';
import { FIRST_PLIES } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import { type Book, movesOn } from './book.js';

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

/** A game that has been out of the book for this many plies does not come back. */
const LONGEST_DETOUR = 20;

/**
 * For a game with the book's colour, and a book without the positions that its switched-off moves hide.
 * It goes on after a departure, since a game may come back.
 */
export function checkGame(book: Book, moves: readonly Move[]): BookCheck {
  const board = boardAfter();
  let first: Pick<BookCheck, 'outcome' | 'ply' | 'bookMoves'> | undefined;
  let answered = 0;
  let lastInBook = 0;
  for (let ply = 0; ply < moves.length && ply <= lastInBook + LONGEST_DETOUR; ply++) {
    const bookMoves = movesOn(book.moves.get(board.key())).map(({ move }) => move);
    const isOwn = moverAt(ply) === book.colour;
    if (bookMoves.length > 0) lastInBook = ply;
    if (bookMoves.length > 0 && isOwn) answered++;
    if (bookMoves.length === 0) first ??= { outcome: 'ran out', ply, bookMoves };
    else if (!bookMoves.includes(moves[ply])) {
      if (!isOwn) first ??= { outcome: 'surprised', ply, bookMoves };
      else if (first?.outcome !== 'left') first = { outcome: 'left', ply, bookMoves };
    }
    board.play(moves[ply]);
  }
  const ending = first ?? { outcome: 'inside', ply: moves.length, bookMoves: [] };
  return { ...ending, answered, isUncovered: ending.outcome === 'surprised' && lastInBook < FIRST_PLIES };
}
