import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { changesOf } from '../../db/bookChanges.js';
import { positionCountOf, unsettledBooks, wholeBookOf } from '../../db/books.js';
import { moveScheduler } from '../../db/drills.js';
import { openDatabase } from '../../db/open.js';
import { followedStudyOf } from '../../db/studies.js';
import { addBuilt, dropMove, empty, undo, writeLines } from '../../src/app/book/thread/edits.js';
import { importSource, stopFollowing, updateStudy } from '../../src/app/book/thread/imports.js';
import { BookStore } from '../../src/app/book/thread/store.js';
import { DAY_MS } from '../../src/base/time.js';
import { movesOf, parseLine, pliesBy } from '../../src/chess/line.js';
import { KEPT_CHANGES } from '../../src/coach/repertoire/book/change.js';
import { exportBook } from '../../src/coach/repertoire/book/exportBook.js';
import { expireGames } from '../../src/jobs/expiry.js';
import { range } from '../../src/stats/group.js';
import { largeBook } from '../support/books.js';
import { problemOf, tempDir } from '../support/games.js';
import { randomBooks, randomLines } from '../support/randomBooks.js';

const OWNED = { colour: 'white', player: 'Knight' };

function open() {
  const db = openDatabase(join(tempDir(), 'tabiya.sqlite'));
  db.pragma('synchronous = OFF');
  onTestFinished(() => db.close());
  return db;
}

const storeOf = (db, userId = 'ada', { nowMs = Date.now(), isCancelled = () => false } = {}) =>
  new BookStore(db, userId, nowMs, isCancelled);
const fileOf = (book) => ({ name: 'a.pgn', bytes: Buffer.from(exportBook(book, OWNED).join('')) });
const studyOf = (book, id) => ({ ...fileOf(book), study: { id, chapterIds: [], lastModified: null } });
const bring = (store, source, replaces = false) => importSource(store, { ...source, ...OWNED, replaces });
const add = (store, line, resolution = 'both') =>
  writeLines(store, { ...OWNED, lines: [movesOf(line)], resolution });
const undoFrom = (store, { id }) => undo(store, { ...OWNED, id, latestId: Number.MAX_SAFE_INTEGER });

/** The book, with all that is derived from it. */
function stateOf({ db }, userId = 'ada') {
  const key = { userId, colour: 'white' };
  const rows = (columns, from) => db.prepare(`SELECT ${columns} FROM ${from} ORDER BY position`).all(userId);
  return {
    book: wholeBookOf(db, key),
    positions: positionCountOf(db, key),
    study: followedStudyOf(db, key)?.id,
    hidden: rows('position', 'book_positions WHERE user_id = ? AND is_hidden'),
    cards: rows('position, moves, previous', 'cards WHERE user_id = ?'),
    drills: rows('position, answer, queue', 'drills WHERE user_id = ? AND queue NOT NULL'),
  };
}

const books = randomBooks('white', 6);
const studyIds = fc.constantFrom('study001', 'study002');
const changes = fc.oneof(
  fc.tuple(randomLines, fc.constantFrom('both', 'replace')).map(
    ([line, how]) =>
      (store) =>
        add(store, line, how),
  ),
  fc.tuple(randomLines, fc.constantFrom('remove', 'off')).map(
    ([line, how]) =>
      (store) =>
        dropMove(store, { ...OWNED, moves: movesOf(line.slice(0, 3)), how }),
  ),
  fc.tuple(books, fc.boolean()).map(
    ([book, replaces]) =>
      (store) =>
        bring(store, fileOf(book), replaces),
  ),
  fc.tuple(books, studyIds).map(
    ([book, id]) =>
      (store) =>
        bring(store, studyOf(book, id)),
  ),
  fc.tuple(books, fc.constantFrom(undefined, 'take', 'keep')).map(
    ([book, choice]) =>
      (store) =>
        updateStudy(store, { ...studyOf(book, store.study('white')?.id ?? 'study001'), ...OWNED, choice }),
  ),
  books.map((book) => (store) => addBuilt(store, book)),
  fc.constantFrom(
    (store) => empty(store, OWNED),
    (store) => stopFollowing(store, 'white'),
  ),
);

test('any sequence of edits and study updates, undone, gives back the first book and each one between', async () => {
  const db = open();
  const kinds = new Set();
  let members = 0;
  const sequences = fc.array(changes, { minLength: 1, maxLength: KEPT_CHANGES, size: 'max' });
  const property = fc.asyncProperty(books, sequences, fc.boolean(), async (first, sequence, isAtOnce) => {
    const userId = `member${members++}`;
    const store = storeOf(db, userId);
    await bring(store, studyOf(first, 'study001'));
    const made = [];
    for (const make of sequence) {
      const before = stateOf(store, userId);
      const { change } = await make(store);
      if (change) made.push({ change, before });
      else expect(stateOf(store, userId)).toEqual(before);
      kinds.add(change?.cause.kind);
    }
    for (const { change, before } of isAtOnce ? made.slice(0, 1) : made.toReversed()) {
      await undoFrom(store, change);
      expect(stateOf(store, userId)).toEqual(before);
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 100 });
  expect([...kinds].filter(Boolean).sort().join(' ')).toBe(
    'add build empty import off remove replace unfollow update',
  );
});

test('a change that is cut short at any write is there whole, or not at all', async () => {
  const db = open();
  const [old, fresh] = [fileOf(largeBook(30)), studyOf(largeBook(60, 5), 'study001')];
  const whole = storeOf(db, 'whole');
  await bring(whole, old);
  const before = stateOf(whole, 'whole');
  await bring(whole, fresh, true);
  const after = stateOf(whole, 'whole');

  const outcomes = [];
  for (let writes = 0, isCut = true; isCut; writes++) {
    const userId = `member${writes}`;
    await bring(storeOf(db, userId), old);
    let left = writes;
    const cut = storeOf(db, userId, { isCancelled: () => left-- <= 0 });
    isCut = await bring(cut, fresh, true).then(
      () => false,
      () => true,
    );
    await storeOf(db, userId).settle();
    const state = stateOf(cut, userId);
    expect(state).toEqual(state.study ? after : before);
    outcomes.push(state.study ? 'whole' : 'none');
  }
  expect(outcomes.join(' ')).toMatch(/^(none ){3,}(whole ){2,}whole$/);
  expect(unsettledBooks(db)).toEqual([]);
});

test('an edit writes only what it changes', async () => {
  const db = open();
  const store = storeOf(db);
  await bring(store, fileOf(largeBook(2000)));
  const written = () => db.prepare('SELECT total_changes()').pluck().get();
  const before = written();
  await add(store, parseLine('e4 e5 Nf3 Nc6 Bb5'));
  expect(positionCountOf(db, store.key('white'))).toBe(2002);
  expect(written() - before).toBeLessThan(25);
});

test("a drill's schedule comes back with its move", async () => {
  const db = open();
  const store = storeOf(db);
  const line = parseLine('e4 e5 Nf3');
  await add(store, line);
  for (const { before, move } of pliesBy('white', line)) moveScheduler(db, 'ada', 0)(before.key(), move);
  db.exec('UPDATE drills SET answers = 3, streak = 3, due_at = 12345');
  const schedules = () => db.prepare('SELECT * FROM drills WHERE queue NOT NULL').all();
  const before = schedules();
  const { change } = await empty(store, OWNED);
  expect(schedules()).toEqual([]);
  await undoFrom(store, change);
  expect([before.length, schedules()]).toEqual([2, before]);
});

test('the last ten changes are kept, for more than thirty days', async () => {
  const db = open();
  const line = parseLine('e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5');
  const made = [];
  for (const n of range(line.length)) {
    const nowMs = Date.now() - (n < 4 ? 90 : 31) * DAY_MS;
    made.push((await add(storeOf(db, 'ada', { nowMs }), line.slice(0, n + 1))).change);
  }
  const store = storeOf(db);
  const kept = () => changesOf(db, store.key('white')).toReversed();
  expect(kept()).toEqual(made.slice(2));
  await expireGames(db, new AbortController().signal);
  expect(kept()).toEqual(made.slice(4));
  expect(await problemOf(() => undoFrom(store, made[3]))).toEqual({ kind: 'changeGone' });
});
