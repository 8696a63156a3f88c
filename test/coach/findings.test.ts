import { expect, test } from 'vitest';
import { lineOf } from '../../src/chess/line.js';
import { needsOf } from '../../src/coach/club/class/subjects.js';
import { topicsOf } from '../../src/coach/club/summary/topics.js';
import { adviceOn } from '../../src/coach/findings/advice.js';
import { findingId, ofKind, worthOf } from '../../src/coach/findings/finding.js';
import { mistakesReport } from '../../src/coach/findings/findings.js';
import { withChosen } from '../../src/coach/player/coachedPlayer.js';
import { chooseTasks } from '../../src/coach/training/week/plan.js';
import { mistakesJson } from '../../src/view/json/mistakes.js';
import { bookIn } from '../support/books.js';
import { booksWith, choosing, player, sansOf } from '../support/players.js';
import { cardsOf, findingsOf } from '../support/reports.js';

const DAMIANO = 'e4 e5 Nf3 f6';
const learner = player([
  ['white', 'e4 e5 f4 exf4', 40],
  ...['exd5', 'e5', 'Nc3', 'f3'].map((move) => ['white', `e4 d5 ${move}`, 2]),
  ['black', 'e4 e5 Nc3 Nf6', 30],
  ['black', DAMIANO, 40, 8],
]);
const list = findingsOf(learner);
const stored = JSON.parse(JSON.stringify(list));
const withBook = (pgn, colour) => withChosen(learner, { books: booksWith(bookIn(pgn, colour)) });

function taskLines(member, { findings }) {
  const tasks = chooseTasks(member, { findings, due: 0, lastTasks: [], nowMs: 0, foundAtMs: () => 0 });
  return tasks.map(({ moves = [] }) => lineOf(moves));
}

/** What the advice, the drill and the week each have Black play on move 2. */
function namedAgainstNf3(member) {
  const lines = {
    advice: adviceOn(member, stored.findings).map(({ subject }) => subject?.line ?? []),
    drill: cardsOf(member, [], stored).map(({ line, answer }) => [...line, answer]),
    week: taskLines(member, stored),
  };
  return Object.entries(lines).flatMap(([screen, each]) => [
    ...new Set(
      each
        .filter((line) => line.length === 4 && sansOf(line).startsWith('e4 e5 Nf3'))
        .map((line) => `${screen} ${line[3].san}`),
    ),
  ]);
}

test('one list has every kind of finding, the most valuable first', () => {
  const worths = list.findings.map(worthOf);
  expect(new Set(list.findings.map(({ kind }) => kind))).toEqual(
    new Set(['position', 'leak', 'gap', 'gambit']),
  );
  expect(worths).toEqual(worths.toSorted((a, b) => b - a));
});

test('a list survives JSON, with its ids and its report', () => {
  const reportOn = (each) => mistakesJson(mistakesReport(learner, each, 'absent'));
  expect(stored).toEqual(list);
  expect(stored.findings.map(findingId)).toEqual(list.findings.map(findingId));
  expect(reportOn(stored)).toEqual(reportOn(list));
});

test('a book changes no finding', () => {
  expect(findingsOf(withBook('1. e4 e5 2. Nf3 Nf6', 'black'))).toEqual(list);
});

test.each([
  ['a sound move', 'Nf6', 'Nf6'],
  ['the mistake itself', 'f6', 'Nc6'],
])('with %s in the book, every screen of a stored list names one move', (_, inBook, named) => {
  expect(namedAgainstNf3(withBook(`1. e4 e5 2. Nf3 ${inBook}`, 'black'))).toEqual(
    ['advice', 'drill', 'week'].map((screen) => `${screen} ${named}`),
  );
});

test('a stored list stops correcting a move once that is played on purpose', () => {
  expect(namedAgainstNf3(learner)).toEqual(['advice Nc6', 'drill Nc6', 'week Nc6']);
  expect(namedAgainstNf3(withChosen(learner, { deliberate: choosing(DAMIANO) }))).toEqual([]);
});

test('a gap is closed by an answer in the book', () => {
  const gaps = (member) => adviceOn(member, ofKind(stored.findings, 'gap')).map(({ line }) => sansOf(line));
  expect([gaps(learner), gaps(withBook('1. e4 d5 2. exd5', 'white'))]).toEqual([['e4 d5'], []]);
});

test('the week sets no other move in place of a chosen gambit or a sound habit', () => {
  const gambiteer = player([
    ['white', 'e4 e5 Nf3', 20],
    ['black', 'e4 e5 Nf3 f6', 10],
    ['black', 'd4 e5 dxe5 Nc6', 40],
  ]);
  const tasks = taskLines(gambiteer, findingsOf(gambiteer)).map(sansOf);
  expect(tasks).toEqual(['e4 e5 Nf3 Nc6']);
});

function taughtTo(students) {
  const pupils = Object.entries(students).map(([name, batches], id) => ({
    student: { id, name },
    topics: topicsOf(player(batches, { name })),
  }));
  return needsOf(pupils, []).map(({ candidates }) => candidates.map(({ moves }) => sansOf(lineOf(moves))));
}

test('a rare slip is no topic for a class, and a habit is', () => {
  const student = (slips) => [
    ['black', 'e4 c5', 50 - slips],
    ['black', 'e4 h5', slips],
    ['black', 'e4 c5', 10],
  ];
  expect(taughtTo({ Ada: student(20), Ben: student(2) })).toEqual([]);
  expect(taughtTo({ Ada: student(20), Ben: student(20) })).toEqual([['e4 h5', 'e4 h5']]);
});
