import { setTimeout as sleep } from 'node:timers/promises';
import {
  beginChange,
  beginUndoing,
  deleteChange,
  finishChange,
  nextUndo,
  packUndo,
} from '../../../../db/bookChanges.js';
import {
  type BookKey,
  hiddenPositionsOf,
  positionWriter,
  savePositionCount,
  savePreface,
  unsettledBooks,
  wholeBookOf,
} from '../../../../db/books.js';
import { bookCardsOf, cardWriter } from '../../../../db/cards.js';
import { moveScheduler, scheduledMoves } from '../../../../db/drills.js';
import { type Database, inTransaction } from '../../../../db/open.js';
import { type StoredStudy, saveStudy, storedStudyOf } from '../../../../db/studies.js';
import { Failure } from '../../../base/problem.js';
import type { Colour } from '../../../chess/colour.js';
import {
  answeredAmong,
  type Positions,
  positionsIn,
  type WholeBook,
} from '../../../coach/repertoire/book/book.js';
import {
  type BookChange,
  type ChangeCause,
  differenceBetween,
  type Reversal,
  reversalOf,
  reversed,
} from '../../../coach/repertoire/book/change.js';
import { outgrowsLimits } from '../../../coach/repertoire/book/limits.js';
import { bookCards, cardChanges } from '../../../coach/training/bookCards.js';

/**
 * The main thread stands still while it waits for the database's lock, and SQLite has it try again after 1, 3, 8
 * and 18 ms. With these spans, one of those tries finds the lock free.
 */
const SLICE_MS = 9;
const PAUSE_MS = 11;

/**
 * One member's books, for one task. A change is written in many short transactions, of which the first stores the
 * way back. If it is cut short, the next task takes it back.
 */
export class BookStore {
  constructor(
    readonly db: Database,
    private readonly userId: string,
    readonly nowMs: number,
    private readonly isCancelled: () => boolean,
  ) {}

  key(colour: Colour): BookKey {
    return { userId: this.userId, colour };
  }

  book(colour: Colour): WholeBook {
    return wholeBookOf(this.db, this.key(colour));
  }

  study(colour: Colour): StoredStudy | undefined {
    return storedStudyOf(this.db, this.key(colour));
  }

  /** The check comes under the lock, so that nothing is written after `/unlink` has deleted the rest. */
  write<T>(work: () => T): T {
    return inTransaction(this.db, () => {
      if (this.isCancelled()) throw new Failure({ kind: 'cancelled' });
      return work();
    });
  }

  /** With `study`, the book follows that one from now on, or none for null. Returns nothing if all stays as it is. */
  async change(
    before: WholeBook,
    after: WholeBook,
    cause: ChangeCause,
    study?: StoredStudy | null,
  ): Promise<BookChange | undefined> {
    const { db } = this;
    const { colour } = after;
    const key = this.key(colour);
    if (outgrowsLimits(before, after))
      throw new Failure({ kind: 'unusableBook', name: 'That, with what your book has,', cause: 'tooLarge' });
    const saveFollowed = (): void => (study === undefined ? undefined : saveStudy(db, key, study));
    const reversal = reversalOf(before, after);
    // An update that is undone leaves the study as it was last read, or the next look would make it again.
    const oldStudy =
      study === undefined || cause.kind === 'update' ? undefined : (this.study(colour) ?? null);
    const isSameStudy = oldStudy === undefined || oldStudy?.id === study?.id;
    if (reversal.moves.length === 0 && before.preface === after.preface && isSameStudy)
      return void this.write(saveFollowed);

    const change = { colour, madeAtMs: this.nowMs, cause, difference: differenceBetween(before, after) };
    const undo = packUndo({ ...reversal, study: oldStudy });
    const id = this.write(() => {
      savePositionCount(db, key, null);
      return beginChange(db, this.userId, change, undo, cause.kind !== 'update');
    });
    const on = await this.writePositions(after, reversal.moves);
    this.write(() => {
      savePreface(db, key, after.preface);
      saveFollowed();
      finishChange(db, key, id);
    });
    await this.writeCards(colour, on);
    return { ...change, id };
  }

  /** That change, and all after it. */
  async undo(colour: Colour, id: number): Promise<void> {
    this.write(() => {
      savePositionCount(this.db, this.key(colour), null);
      beginUndoing(this.db, this.key(colour), id);
    });
    await this.settle();
  }

  /** Takes back the changes that are not done, and has the hidden positions and the cards follow each book. */
  async settle(): Promise<void> {
    const { db } = this;
    for (const key of unsettledBooks(db, this.userId)) {
      let book = wholeBookOf(db, key);
      let on: Positions | undefined;
      for (let next = nextUndo(db, key); next; next = nextUndo(db, key)) {
        const { id, undo } = next;
        book = reversed(book, undo);
        on = await this.writePositions(book, undo.moves);
        this.write(() => {
          savePreface(db, key, undo.preface);
          if (undo.study !== undefined) saveStudy(db, key, undo.study);
          deleteChange(db, id);
        });
      }
      await this.writeCards(key.colour, on ?? (await this.writePositions(book, [])));
    }
  }

  /** Those that have changed, or have been hidden or uncovered. Returns the positions that are switched on. */
  private async writePositions(book: WholeBook, changed: Reversal['moves']): Promise<Positions> {
    const key = this.key(book.colour);
    const on = positionsIn(book, 'on');
    const hidden = new Set(hiddenPositionsOf(this.db, key));
    const turned = [...book.moves.keys()].filter((position) => hidden.has(position) === on.has(position));
    const stale = new Set([...changed.map(([position]) => position), ...turned]);
    const write = positionWriter(this.db, key);
    // In the order of the table, so that a slice touches few of its pages.
    await this.inSlices(
      [...stale].sort((a, b) => a - b),
      (position) => write(position, book.moves.get(position) ?? [], !on.has(position)),
    );
    return on;
  }

  private async writeCards(colour: Colour, on: Positions): Promise<void> {
    const { db } = this;
    const key = this.key(colour);
    const { put, removed } = cardChanges(bookCardsOf(db, key), bookCards(on, colour));
    const writer = cardWriter(db, this.userId, 'book', this.nowMs);
    await this.inSlices(put, (card) => writer.put(card, colour === 'black'));
    await this.inSlices(removed, writer.remove);
    // A new main move is learnt afresh, without waiting for the old one's day.
    const scheduleMove = moveScheduler(db, this.userId, this.nowMs);
    const scheduled = scheduledMoves(db, this.userId);
    const answered = answeredAmong(on, colour);
    const changed = answered.filter(
      ({ key: position, moves }) => (scheduled.get(position) ?? moves[0].move) !== moves[0].move,
    );
    await this.inSlices(changed, ({ key: position, moves }) => scheduleMove(position, moves[0].move));
    this.write(() => savePositionCount(db, key, answered.length));
  }

  private async inSlices<T>(items: readonly T[], write: (item: T) => void): Promise<void> {
    for (let done = 0; done < items.length; ) {
      if (done > 0) await sleep(PAUSE_MS);
      this.write(() => {
        const endMs = performance.now() + SLICE_MS;
        do write(items[done++]);
        while (done < items.length && performance.now() < endMs);
      });
    }
  }
}
