import { expect, test } from 'vitest';
import { movesOf, parseLine, pliesBy } from '../../src/chess/line.js';
import {
  answeredIn,
  emptyBook,
  movesTo,
  pliesAfter,
  positionsIn,
  pruned,
} from '../../src/coach/repertoire/book/book.js';
import { buildBook, usualBeside } from '../../src/coach/repertoire/book/build.js';
import { checkGame } from '../../src/coach/repertoire/book/check.js';
import { switched, withLines, withoutMove } from '../../src/coach/repertoire/book/edit.js';
import { bookReport } from '../../src/coach/repertoire/book/status.js';
import { clashesWith } from '../../src/coach/repertoire/chosenMoves.js';
import { bookCards } from '../../src/coach/training/bookCards.js';
import { lessonOn } from '../../src/coach/training/lesson.js';
import { mark } from '../../src/coach/training/question.js';
import { afterMarking, NEW_ROUND } from '../../src/coach/training/round.js';
import { range } from '../../src/stats/group.js';
import { puzzlesUrl } from '../../src/view/links.js';
import { movesAfter as after, bookIn as read } from '../support/books.js';
import { booksWith, choosing, lastPly, player, sansOf } from '../support/players.js';

const bookIn = (pgn, colour = 'white') => read(pgn, colour);
const chapters = (...texts) => texts.map((text, i) => `[Event "Part ${i + 1}"]\n${text} *\n`).join('\n');
const deckOf = (book) =>
  bookCards(positionsIn(book, 'on'), book.colour).map((card) => ({ ...card, answers: 0 }));

function checked(book, sans) {
  const { outcome, ply, isUncovered } = checkGame(pruned(book, 'on'), movesOf(parseLine(sans)));
  return `${isUncovered ? 'uncovered' : outcome} ${ply}`;
}

const owning = (book, batches = []) => player(batches, { chosen: { books: booksWith(book) } });

/** Every card is new, and so due. */
function nextAfter(learner, sans, book, luck) {
  const deck = deckOf(book).map((card) => ({ ...card, dueAtMs: 0, resumesAtMs: 0, queue: 'book' }));
  return afterMarking(learner, [NEW_ROUND, NEW_ROUND], deck, { found: lastPly(sans), nowMs: 0, luck }).next;
}

test('two move orders into a position share its answers and its card, across chapters', () => {
  const book = bookIn(chapters('1. d4 d5 2. Nf3 Nf6 3. c4', '1. d4 Nf6 2. Nf3 d5'));
  expect([after(book, 'd4 Nf6 Nf3 d5'), deckOf(book).length]).toEqual(['c4', 4]);
});

test('a double step that cannot be taken en passant changes no position, and lost castling does', () => {
  const book = bookIn('1. e4 c5 2. Nf3 e6 3. d4');
  expect([after(book, 'e4 e6 Nf3 c5'), after(book, 'e4 c5 Nf3 e6 Rg1 Nf6 Rh1 Ng8')]).toEqual(['d4', '']);
});

test.each([
  ['d4 d5 Bf4 g6 e3 Nf6 Bd3', 'left 6'],
  ['d4 d5 c4', 'left 2'],
  ['d4 d5 Bf4 c5 e3', 'surprised 3'],
  ['d4 d5 Bf4 g6 e3 Nf6 h4 h5', 'surprised 3'],
  ['d4 d5 Bf4 Nf6 e3 g6 h4 h5', 'ran out 7'],
  ['d4 d5 Bf4 Nf6', 'inside 4'],
  ['d4 f5 c4', 'uncovered 1'],
])('the game %s is checked as %s', (game, outcome) => {
  expect(checked(bookIn('1. d4 d5 2. Bf4 Nf6 3. e3 g6 4. h4'), game)).toBe(outcome);
});

test('either of two own moves is right in a drill and in a game, until one is switched off', () => {
  const both = bookIn('1. e4 e5 2. Nf3 (2. Bc4)');
  const bishop = parseLine('e4 e5 Bc4').at(-1);
  const outcomes = (book) => [
    mark(owning(book), parseLine('e4 e5'), bishop.move).isRight,
    checked(book, 'e4 e5 Bc4'),
  ];
  expect([outcomes(both), outcomes(switched(both, [bishop], true))]).toEqual([
    [true, 'inside 3'],
    [false, 'left 2'],
  ]);
});

test('a line that ends by transposing goes on in the other, and a repetition ends', () => {
  const book = bookIn('1. Nf3 Nf6 (1... d5 2. d4 Nf6) 2. d4 (2. Ng1 Ng8) d5 3. c4');
  const { reply, card } = nextAfter(owning(book), 'Nf3 d5 d4', book, 0.5);
  const next = owning(book).repertoire.plyAfter(parseLine('Nf3 d5 d4 Nf6'));
  expect([reply.san, card.position, next.san]).toEqual(['Nf6', next.before.key(), 'c4']);
  expect(answeredIn(book, 'on')).toHaveLength(4);
});

test('castling is one move however it is written', () => {
  const book = bookIn('1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. 0-0');
  const line = parseLine('e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O');
  const [before, { move }] = [line.slice(0, -1), line.at(-1)];
  expect(pliesAfter(book, before)[0].move).toBe(move);
  expect(mark(owning(book), before, move)).toMatchObject({ source: 'book', isRight: true });
});

test("a move counts as the player's habit only where they played it", () => {
  const { book, changes } = buildBook(player([['black', 'e4 Nf6 Nf3 e5', 9]]), emptyBook('black'), 5, false);
  expect([after(book, 'e4'), changes.filter(({ line }) => line.length === 1)]).toEqual(['Nf6', []]);
});

test('a clash is found, and replacing keeps the old lines switched off; removing drops them', () => {
  const book = bookIn('1. e4 e5 2. Nf3 Nc6 3. Bb5');
  const line = parseLine('e4 e5 Bc4');
  expect(
    clashesWith({ books: booksWith(book) }, pliesBy('white', line)).map(({ added, present }) =>
      sansOf([added, ...present]),
    ),
  ).toEqual(['Bc4 Nf3']);
  const replaced = withLines(book, [line], 'replace');
  expect([
    after(replaced, 'e4 e5'),
    answeredIn(replaced, 'on').length,
    answeredIn(replaced, 'all').length,
  ]).toEqual(['Bc4', 2, 3]);
  expect(answeredIn(withoutMove(replaced, parseLine('e4 e5 Nf3').at(-1)), 'all')).toHaveLength(2);
});

const LEARNER = [
  ['black', 'e4 e5 Nf3 f6', 12],
  ['black', 'e4 e5 Bc4 Bc5', 8],
  ['black', 'd4 e5 dxe5 Nc6', 8],
];

test('a built book keeps sound habits and a chosen gambit, repairs the rest, and has no more than its size', () => {
  const { book, changes, gambits, positions } = buildBook(player(LEARNER), emptyBook('black'), 10, false);
  expect([positions, answeredIn(book, 'on').length]).toEqual([10, 10]);
  expect(['e4', 'e4 e5 Bc4', 'd4', 'e4 e5 Nf3'].map((sans) => after(book, sans))).toEqual([
    'e5',
    'Bc5',
    'e5',
    'Nc6',
  ]);
  expect([changes.map(({ played }) => played.san), gambits.map(({ san }) => san)]).toEqual([['f6'], ['e5']]);
  for (const position of answeredIn(book, 'on')) expect(movesTo(position).length % 2).toBe(1);
});

test('a build keeps a second first move that is really used, and not one that was tried', () => {
  const firstMoves = (games) => {
    const learner = player([
      ['white', 'd4 d5 c4', 90],
      ['white', 'e4 e5 Nf3', games],
    ]);
    return after(buildBook(learner, emptyBook('white'), 25, false).book, '');
  };
  expect([firstMoves(65), firstMoves(4)]).toEqual(['d4 e4', 'd4']);
});

test.each(['task', 'lesson', 'homework'])(
  'the usual move stays in a book, though a %s is teaching another',
  (source) => {
    const SPANISH = 'e4 e5 Nf3 Nc6 Bb5';
    const learner = player([['white', 'e4 e5 Nf3 Nc6 Bc4', 40]], { chosen: { [source]: choosing(SPANISH) } });
    expect(
      after(buildBook(learner, emptyBook('white'), 25, false).book, 'e4 e5 Nf3 Nc6')
        .split(' ')
        .sort(),
    ).toEqual(['Bc4']);
    expect(usualBeside(learner, 'white', [parseLine(SPANISH)]).map(sansOf)).toEqual(['e4 e5 Nf3 Nc6 Bc4']);
  },
);

test('with two first moves in a book, a build fills its top gap first', () => {
  const present = bookIn(
    '1. e4 (1. d4 Nf6 2. c4) e5 (1... c5 2. Nf3) (1... e6 2. d4) (1... d5 2. exd5) 2. Nf3',
  );
  const learner = owning(present, [
    ['white', 'e4 e5 Nf3', 30],
    ['white', 'd4 d5', 10],
  ]);
  const gaps = bookReport(learner, present).gaps.map(({ line }) => sansOf(line));
  const isFilled = (size) =>
    gaps.map((gap) => after(buildBook(learner, present, size, false).book, gap) !== '');
  expect(gaps).toContain('d4 d5');
  expect([isFilled(1), isFilled(3)]).toEqual([
    [true, false, false],
    [true, true, true],
  ]);
});

test("the usual move stays beside a lesson's if it is sound, and not otherwise", () => {
  const beside = (usual, lesson) =>
    usualBeside(player([['white', usual, 12]]), 'white', [parseLine(lesson)]).map(sansOf);
  const SCANDINAVIAN = 'e4 d5 exd5 Nf6 d4 Nxd5';
  expect([
    beside(`${SCANDINAVIAN} Nf3`, `${SCANDINAVIAN} c4`),
    beside(`${SCANDINAVIAN} c4`, `${SCANDINAVIAN} c4`),
    beside('e4 e5 Ke2', 'e4 e5 Nf3'),
  ]).toEqual([[`${SCANDINAVIAN} Nf3`], [], []]);
});

test("a report has the likeliest gap, the player's slips, and what they will hardly meet", () => {
  const book = bookIn('1. e4 (1. h3 e5 2. a3 d5) (1. Na3 e5) e5 2. Nf3 Nc6', 'black');
  const report = bookReport(owning(book, LEARNER), book);
  expect([sansOf(report.gaps[0].line), report.gaps[0].times, report.slips[0].played.san]).toEqual([
    'd4',
    8,
    'f6',
  ]);
  expect(Object.fromEntries(report.outcomes)).toEqual({ left: 12, surprised: 16 });
  expect(report.rare.map(sansOf)).toContain('Na3');
});

test('replies are drawn by how often the player meets them', () => {
  const learner = player([['white', 'e4 a6', 300]]);
  const book = bookIn('1. e4 a6 (1... e5 2. Nf3) 2. d4');
  const drawn = range(100).map((i) => nextAfter(learner, 'e4', book, i / 100).reply.san);
  expect(drawn.filter((san) => san === 'a6').length).toBeGreaterThan(80);
  expect(drawn).toContain('e5');
});

test("a lesson goes on for four more moves by the repertoire's answers", () => {
  const learner = owning(bookIn('1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 {Keeps the pin.}'));
  const subject = { colour: 'white', line: parseLine('e4 e5 Nf3 Nc6 Bb5'), branchPly: 4 };
  const { steps } = lessonOn(learner, subject);
  expect(steps.length).toBeGreaterThanOrEqual(5);
  expect([steps[1].line.at(-1).san, steps[1].comment]).toEqual(['Ba4', 'Keeps the pin.']);
  for (const { line } of steps.slice(2))
    expect(line.at(-1).move).toBe(learner.repertoire.moveAt(line.at(-1).before));
});

test.each([
  ["King's Pawn Game: Wayward Queen Attack", 'Kings_Pawn_Game'],
  ['Grünfeld Defense', 'Grunfeld_Defense'],
  ['Caro-Kann Defense', 'Caro-Kann_Defense'],
])('the puzzles of the %s', (name, key) => {
  expect(puzzlesUrl(name)).toBe(`https://lichess.org/training/${key}`);
});
