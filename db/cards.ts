import type { PositionKey } from '../src/chess/board.js';
import type { Move } from '../src/chess/move.js';
import { type BookCard, isSameCard } from '../src/coach/training/bookCards.js';
import { CARD_SOURCES, type CardSource, firstSource, type SourcedCard } from '../src/coach/training/cards.js';
import type { Drill } from '../src/coach/training/deck.js';
import { distinctBy } from '../src/stats/group.js';
import type { BookKey } from './books.js';
import type { Database } from './open.js';

interface CardWriter {
  readonly put: (card: BookCard, isBlack: boolean) => void;
  readonly remove: (position: PositionKey) => void;
}

const AT = 'user_id = ? AND position = ?';

/** For one source's cards. A position is in the deck while any source has it, and its schedules outlast that. */
export function cardWriter(db: Database, userId: string, source: CardSource, nowMs: number): CardWriter {
  const upsert = db.prepare(
    'INSERT OR REPLACE INTO cards (user_id, position, source, moves, previous, is_black) VALUES (?, ?, ?, ?, ?, ?)',
  );
  const remove = db.prepare(`DELETE FROM cards WHERE ${AT} AND source = ?`);
  const selectCards = db
    .prepare<[string, number], [CardSource, number]>(`SELECT source, is_black FROM cards WHERE ${AT}`)
    .raw();
  const dropUnanswered = db.prepare(`DELETE FROM drills WHERE ${AT} AND +answers = 0`);
  const unschedule = db.prepare(`UPDATE drills SET queue = NULL, is_asked = 0 WHERE ${AT}`);
  const requeue = db.prepare(
    `UPDATE drills SET queue = ? WHERE id = (SELECT id FROM drills WHERE ${AT} ORDER BY queue IS NULL, due_at LIMIT 1)`,
  );
  const schedule = db.prepare('INSERT INTO drills (user_id, position, due_at, queue) VALUES (?, ?, ?, ?)');
  const reschedule = (position: PositionKey): void => {
    const cards = new Map(selectCards.all(userId, position));
    const first = firstSource([...cards.keys()]);
    const queue = first && `${first}${cards.get(first)}`;
    if (!queue) for (const statement of [dropUnanswered, unschedule]) statement.run(userId, position);
    else if (requeue.run(queue, userId, position).changes === 0) schedule.run(userId, position, nowMs, queue);
  };
  return {
    put({ position, moves, previous }: BookCard, isBlack: boolean): void {
      upsert.run(userId, position, source, JSON.stringify(moves), previous ?? null, Number(isBlack));
      reschedule(position);
    },
    remove(position: PositionKey): void {
      remove.run(userId, position, source);
      reschedule(position);
    },
  };
}

export function* bookCardsOf(db: Database, { userId, colour }: BookKey): Generator<BookCard> {
  const select = db.prepare<
    [string, number],
    { position: PositionKey; moves: string; previous: PositionKey | null }
  >("SELECT position, moves, previous FROM cards WHERE user_id = ? AND source = 'book' AND is_black = ?");
  for (const row of select.iterate(userId, Number(colour === 'black')))
    yield { ...row, moves: JSON.parse(row.moves), previous: row.previous ?? undefined };
}

/** With how each has gone. */
export function cardsBesideBook(
  db: Database,
  userId: string,
): (SourcedCard & Pick<Drill, 'answers' | 'streak'>)[] {
  return db
    .prepare<
      [string, string],
      Omit<SourcedCard, 'moves'> & Pick<Drill, 'answers' | 'streak'> & { moves: string }
    >(
      `SELECT position, moves, source, answers, streak FROM cards INDEXED BY cards_by_source CROSS JOIN drills USING (user_id, position)
       WHERE user_id = ? AND source IN (SELECT value FROM json_each(?)) AND queue NOT NULL ORDER BY cards.rowid`,
    )
    .all(userId, JSON.stringify(CARD_SOURCES.filter((source) => source !== 'book')))
    .map((row) => ({ ...row, moves: JSON.parse(row.moves) }));
}

/** Every card of the deck as it is stored, the book's first. */
export function* storedCards(db: Database, userId: string): Generator<BookCard> {
  const rows = db
    .prepare<[string], { position: PositionKey; moves: string; previous: PositionKey | null }>(
      "SELECT position, moves, previous FROM cards WHERE user_id = ? ORDER BY source <> 'book'",
    )
    .all(userId);
  for (const row of rows) yield { ...row, moves: JSON.parse(row.moves), previous: row.previous ?? undefined };
}

/** That of the position's first source. */
export function cardAt(db: Database, userId: string, position: PositionKey): SourcedCard | undefined {
  const rows = db
    .prepare<[string, number], { source: CardSource; moves: string; previous: PositionKey | null }>(
      `SELECT source, moves, previous FROM cards WHERE ${AT}`,
    )
    .all(userId, position);
  const first = firstSource(rows.map(({ source }) => source));
  const row = rows.find(({ source }) => source === first);
  const card = row && { moves: JSON.parse(row.moves), previous: row.previous ?? undefined };
  return card && { position, source: row.source, moves: movesBefore(db, userId, card) };
}

/** From the first move, by way of the book's cards before it. */
function movesBefore(db: Database, userId: string, card: Pick<BookCard, 'moves' | 'previous'>): Move[] {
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

/** Beside the book's, the deck has these cards from now on, and no others. */
export function replaceCards(
  db: Database,
  userId: string,
  cards: readonly SourcedCard[],
  nowMs: number,
): void {
  const keyOf = ({ source, position }: SourcedCard): string => `${source} ${position}`;
  const old = new Map(cardsBesideBook(db, userId).map((card) => [keyOf(card), card]));
  const writers = new Map<CardSource, CardWriter>();
  const writerOf = ({ source }: SourcedCard): CardWriter => {
    const writer = writers.get(source) ?? cardWriter(db, userId, source, nowMs);
    writers.set(source, writer);
    return writer;
  };
  for (const card of distinctBy(cards, keyOf)) {
    if (!isSameCard(card, old.get(keyOf(card)))) writerOf(card).put(card, card.moves.length % 2 === 1);
    old.delete(keyOf(card));
  }
  // Last, so that a card which only changes its source keeps its place among the new ones.
  for (const card of old.values()) writerOf(card).remove(card.position);
}
