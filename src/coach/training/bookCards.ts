import type { PositionKey } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { MAX_GAME_PLIES } from '../../games/limits.js';
import { groupBy } from '../../stats/group.js';
import { answeredAmong, movesTo, type Positions } from '../repertoire/book/book.js';
import type { Card } from './cards.js';

/** With `previous`, its moves start at that card's position, so that a long line is not stored again for each move. */
export interface BookCard extends Card {
  readonly previous?: PositionKey;
}

interface CardChanges {
  /** Each after the card that leads to it. */
  readonly put: readonly BookCard[];
  /** Each before the card that leads to it. */
  readonly removed: readonly PositionKey[];
}

export function isSameCard(card: BookCard, other: BookCard | undefined): boolean {
  return card.previous === other?.previous && card.moves.join() === other?.moves.join();
}

/** `positions` are those that are switched on. The earliest come first. */
export function bookCards(positions: Positions, colour: Colour): BookCard[] {
  return answeredAmong(positions, colour)
    .filter(({ index }) => index < MAX_GAME_PLIES)
    .map((position) => {
      const reply = position.from;
      const own = reply?.position.from;
      const way = own
        ? { previous: own.position.key, moves: [own.move, reply.move] }
        : { moves: movesTo(position) };
      return { position: position.key, ...way };
    });
}

/** In an order that leaves every stored card with its whole line after each step. */
export function cardChanges(stored: Iterable<BookCard>, wanted: readonly BookCard[]): CardChanges {
  const put = new Map(wanted.map((card) => [card.position, card]));
  const previousOf = new Map<PositionKey, PositionKey | undefined>();
  for (const card of stored) {
    if (!put.has(card.position)) previousOf.set(card.position, card.previous);
    else if (isSameCard(card, put.get(card.position))) put.delete(card.position);
  }
  const following = groupBy(previousOf.keys(), (position) => {
    const previous = previousOf.get(position);
    return previous !== undefined && previousOf.has(previous) ? previous : undefined;
  });
  const removed = following.get(undefined) ?? [];
  for (const position of removed) removed.push(...(following.get(position) ?? []));
  return { put: [...put.values()], removed: removed.reverse() };
}
