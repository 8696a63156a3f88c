import type { PositionKey } from '../src/chess/board.js';
import type { Move } from '../src/chess/move.js';
import { type BookCard, isSameCard } from '../src/coach/training/bookCards.js';
import {
  CARD_SOURCES,
  type Card,
  type CardSource,
  type StoredCard,
  withoutBoards,
} from '../src/coach/training/deck.js';
import { groupBy } from '../src/stats/group.js';
import type { BookKey } from './books.js';
import { type Database, inTransaction } from './open.js';

/** Joined to cards, `sources.key` is least for the source that is asked first. */
export const SOURCE_ORDER = `json_each('${JSON.stringify(CARD_SOURCES)}') AS sources ON sources.value = source`;

export interface CardWriter {
  readonly put: (card: BookCard, isBlack: boolean) => void;
  readonly remove: (position: PositionKey) => void;
}

/**
 * For one source's cards. A position is drilled by its first source's card, and each answer keeps its schedule,
 * even while no source has it.
 */
export function cardWriter(db: Database, userId: string, source: CardSource, nowMs: number): CardWriter {
  const AT = 'user_id = ? AND position = ?';
  const upsert = db.prepare(
    `INSERT OR REPLACE INTO cards (user_id, position, source, moves, answer, previous, is_black)
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
  );
  const remove = db.prepare(`DELETE FROM cards WHERE ${AT} AND source = ?`);
  const selectCards = db.prepare<[string, number], { source: CardSource; answer: Move; isBlack: number }>(
    `SELECT source, answer, is_black AS isBlack FROM cards WHERE ${AT}`,
  );
  const unschedule = db.prepare(`UPDATE drills SET queue = NULL WHERE ${AT} AND answer IS NOT ?`);
  const dropUnanswered = db.prepare(`DELETE FROM drills WHERE ${AT} AND answer IS NOT ? AND +answers = 0`);
  const schedule = db.prepare(
    `INSERT INTO drills (user_id, position, answer, due_at, queue) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT (user_id, position, answer) DO UPDATE SET queue = excluded.queue`,
  );
  const reschedule = (position: PositionKey): void => {
    const place = (card: { source: CardSource }): number => CARD_SOURCES.indexOf(card.source);
    const shown = selectCards
      .all(userId, position)
      .sort((a, b) => place(a) - place(b))
      .at(0);
    for (const statement of [dropUnanswered, unschedule])
      statement.run(userId, position, shown?.answer ?? null);
    if (shown) schedule.run(userId, position, shown.answer, nowMs, `${shown.source}${shown.isBlack}`);
  };
  return {
    put({ position, moves, answer, previous }: BookCard, isBlack: boolean): void {
      upsert.run(userId, position, source, JSON.stringify(moves), answer, previous ?? null, Number(isBlack));
      reschedule(position);
    },
    remove(position: PositionKey): void {
      remove.run(userId, position, source);
      reschedule(position);
    },
  };
}

function* cardsWhere(db: Database, condition: string, ...values: (string | number)[]): Generator<BookCard> {
  const select = db.prepare<
    unknown[],
    { position: PositionKey; moves: string; answer: Move; previous: PositionKey | null }
  >(`SELECT position, moves, answer, previous FROM cards WHERE ${condition}`);
  for (const row of select.iterate(...values))
    yield { ...row, moves: JSON.parse(row.moves), previous: row.previous ?? undefined };
}

export function bookCardsOf(db: Database, { userId, colour }: BookKey): Generator<BookCard> {
  return cardsWhere(
    db,
    "user_id = ? AND source = 'book' AND is_black = ?",
    userId,
    Number(colour === 'black'),
  );
}

/** From the first move, by way of the book's cards before it. */
export function movesBefore(
  db: Database,
  userId: string,
  card: Pick<BookCard, 'moves' | 'previous'>,
): Move[] {
  const select = db.prepare<[string, number], { moves: string; previous: PositionKey | null }>(
    "SELECT moves, previous FROM cards WHERE user_id = ? AND position = ? AND source = 'book'",
  );
  const parts = [card.moves];
  for (let { previous } = card; previous !== undefined; ) {
    const earlier = select.get(userId, previous);
    if (!earlier) throw new Error("a book's card has lost the card before it");
    parts.push(JSON.parse(earlier.moves));
    previous = earlier.previous ?? undefined;
  }
  return parts.reverse().flat();
}

/** Each source that is given has these cards from now on, and no others. */
export function replaceCards(
  db: Database,
  userId: string,
  bySource: Partial<Record<Exclude<CardSource, 'book'>, readonly (Card | StoredCard)[]>>,
  nowMs: number,
): void {
  inTransaction(db, () => {
    const removals: (() => void)[] = [];
    for (const source of CARD_SOURCES) {
      const cards = source === 'book' ? undefined : bySource[source];
      if (!cards) continue;
      const writer = cardWriter(db, userId, source, nowMs);
      const old = new Map(
        Array.from(cardsWhere(db, 'user_id = ? AND source = ?', userId, source), (card) => [
          card.position,
          card,
        ]),
      );
      const plain = cards.map((card) => ('line' in card ? withoutBoards(card) : card));
      for (const [position, [card]] of groupBy(plain, (each) => each.position)) {
        if (!isSameCard(card, old.get(position))) writer.put(card, card.moves.length % 2 === 1);
        old.delete(position);
      }
      for (const position of old.keys()) removals.push(() => writer.remove(position));
    }
    // Last, so that a card which only changes its source keeps its place among the new ones.
    for (const removal of removals) removal();
  });
}

export function hasCardsFrom(db: Database, userId: string, source: CardSource): boolean {
  return db.prepare('SELECT 1 FROM cards WHERE user_id = ? AND source = ?').get(userId, source) !== undefined;
}
