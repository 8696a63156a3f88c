import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBook } from '../../src/app/training/readBook.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { endOf, lineOf, movesOf, nextPly, parseLine } from '../../src/chess/line.js';
import { answeredIn, emptyBook, movesTo, pliesAfter, pruned } from '../../src/coach/book/book.js';
import { buildBook } from '../../src/coach/book/build.js';
import { checkerFor } from '../../src/coach/book/check.js';
import { bookReport } from '../../src/coach/book/coverage.js';
import {
  addMove,
  asStudy,
  clashesWith,
  rebased,
  switched,
  withLines,
  withoutMove,
} from '../../src/coach/book/edit.js';
import { lessonOn } from '../../src/coach/lesson/lesson.js';
import { bookCards } from '../../src/coach/training/cards.js';
import { mark } from '../../src/coach/training/question.js';
import { sequelTo } from '../../src/coach/training/round.js';
import { readChapters } from '../../src/games/pgn/readChapters.js';
import { range } from '../../src/stats/group.js';
import { importProblemWords } from '../../src/view/bookWords.js';
import { puzzlesUrl } from '../../src/view/links.js';
import { bookPgn } from '../../src/view/pgn.js';
import { largeBook } from '../support/books.js';
import { problemOf } from '../support/games.js';
import { player, sansOf } from '../support/players.js';

const read = (pgn, colour = 'white') => readBook('book.pgn', pgn, colour);
const bookIn = (pgn, colour) => read(pgn, colour).book;
const problemsIn = (pgn) => read(pgn).problems.map(importProblemWords);
const after = (book, sans) => sansOf(pliesAfter(book, parseLine(sans)));
const chapters = (...texts) => texts.map((text, i) => `[Event "Part ${i + 1}"]\n${text} *\n`).join('\n');

function checked(book, sans) {
  const { outcome, ply, isUncovered } = checkerFor(book)(movesOf(parseLine(sans)));
  return `${isUncovered ? 'uncovered' : outcome} ${ply}`;
}

function drillAt(sans) {
  const line = parseLine(sans);
  return { source: 'book', line: line.slice(0, -1), answer: line.at(-1) };
}

test('two move orders into a position share its answers and its card, across chapters', () => {
  const book = bookIn(chapters('1. d4 d5 2. Nf3 Nf6 3. c4', '1. d4 Nf6 2. Nf3 d5'));
  expect([after(book, 'd4 Nf6 Nf3 d5'), bookCards(player([]), book).length]).toEqual(['c4', 4]);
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
    mark(player([]), drillAt('e4 e5 Nf3'), bishop.move, book.moves.get(bishop.before.key())).isRight,
    checked(book, 'e4 e5 Bc4'),
  ];
  expect([outcomes(both), outcomes(switched(both, [bishop], true))]).toEqual([
    [true, 'inside 3'],
    [false, 'left 2'],
  ]);
});

test('a line that ends by transposing goes on in the other, and a repetition ends', () => {
  const book = bookIn('1. Nf3 Nf6 (1... d5 2. d4 Nf6) 2. d4 (2. Ng1 Ng8) d5 3. c4');
  const deck = bookCards(player([]), book).map((card) => ({ ...card, answers: 0 }));
  const { reply, card } = sequelTo(player([]), parseLine('Nf3 d5 d4').at(-1), { deck, due: deck }, 0.5);
  expect([reply.san, sansOf(lineOf([...card.moves, card.answer])).slice(-2)]).toEqual(['Nf6', 'c4']);
  expect(bookReport(player([]), book).positions).toBe(4);
});

test('castling is one move however it is written', () => {
  const book = bookIn('1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. 0-0');
  const drill = drillAt('e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O');
  expect(mark(player([]), drill, pliesAfter(book, drill.line)[0].move).isRight).toBe(true);
});

test('a chapter from a FEN joins where its position occurs, whoever is to move, or else is named', () => {
  const pgn = chapters(
    '[FEN "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 7 30"]\n30... c5 31. c3',
    '[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n1. e4',
    '1. e4 e5 2. Nf3',
  );
  expect([after(bookIn(pgn), 'e4 c5'), read(pgn).chapters, problemsIn(pgn)]).toEqual([
    'c3',
    2,
    [expect.stringMatching(/"Part 2" starts from a position that no other line reaches/)],
  ]);
});

test('a null move cuts its own variation, and no more', () => {
  const pgn = '1. e4 e5 (1... -- 2. d4) (1... c5 2. c3) 2. Nf3';
  expect([read(pgn).positions, problemsIn(pgn)]).toEqual([
    3,
    [expect.stringContaining('1…-- is a null move')],
  ]);
});

test('comments neither end a chapter nor swallow a move', () => {
  const { book, chapters: count } = read('1. e4 {one\n\n[two]} {[%cal Gg1f3]} e5 2. Nf3');
  expect([count, after(book, 'e4 e5'), book.moves.get(endOf([]).key())[0].comment]).toEqual([
    1,
    'Nf3',
    'one\n\n[two] [%cal Gg1f3]',
  ]);
});

test('variations are read at every depth, and counted', () => {
  expect(
    read('1. e4 e5 (1... c5 2. Nf3 d6 (2... Nc6 3. d4 cxd4 (3... e6 4. d5) 4. Nxd4) 3. d4) 2. Nf3'),
  ).toMatchObject({
    chapters: 1,
    lines: 4,
    positions: 7,
  });
});

test("a move counts as the player's habit only where they played it", () => {
  const { book, changes } = buildBook(player([['black', 'e4 Nf6 Nf3 e5', 9]]), emptyBook('black'), 5, false);
  expect([after(book, 'e4'), changes.filter(({ line }) => line.length === 1)]).toEqual(['Nf6', []]);
});

test('needless disambiguation is accepted', () => {
  expect(after(bookIn('1. d4 e6 2. e4 d5 3. Nc3 Bb4 4. Nge2'), 'd4 e6 e4 d5 Nc3 Bb4')).toBe('Ne2');
});

test("a move that the author marks as bad, a whole game, and a game's analysis do not become the player's", () => {
  const game = '[White "A"]\n[Black "B"]\n[Result "1-0"]\n1. e4 e5 2. Qh5 1-0';
  expect(after(bookIn(`${chapters('1. e4 e5 2. Ba6? (2. Nf3)')}\n${game}`), 'e4 e5')).toBe('Nf3');
  expect(after(bookIn('1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. f4?! {[%eval -0.5]} (2. Nf3)'), 'e4 e5')).toBe(
    'f4',
  );
});

test("analysis in one chapter does not switch off another's line, and a chapter that faces the other way is left out", () => {
  expect(
    after(bookIn(chapters('1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} (1... c5)', '1. e4 c5 2. c3')), 'e4'),
  ).toBe('e5 c5');
  const pgn = chapters('[Orientation "white"]\n1. e4 e5 2. Nf3', '[Orientation "black"]\n1. d4 d5');
  expect([read(pgn).positions, problemsIn(pgn)]).toEqual([
    2,
    [expect.stringContaining('faces the other colour')],
  ]);
});

test('a chapter from a FEN joins the book that the player has', () => {
  const pgn = '[FEN "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"]\n2. c3';
  expect(readBook('a', pgn, 'white', () => bookIn('1. e4 c5'))).toMatchObject({ positions: 1, problems: [] });
});

test('the colour is inferred where it is clear, and asked for where it is not', async () => {
  expect(readBook('a', '1. e4 (1. d4 d5) (1. c4 e5) (1. f4 d5) c5', undefined).book.colour).toBe('black');
  expect(await problemOf(() => readBook('a', '1. e4 e5 2. Nf3', undefined))).toMatchObject({
    cause: 'noColour',
  });
});

test('a file past the limits is refused', async () => {
  expect(await problemOf(() => read('Nf3 Nf6 Ng1 Ng8 '.repeat(16_000)))).toMatchObject({ cause: 'tooLarge' });
});

const entries = fc.record({
  choice: fc.nat(3),
  comment: fc.option(fc.constantFrom('Good.', '[%eval 0.2]', '[%cal Ge2e4]', 'Ünï (x) 1-0\n\n[a "b"]'), {
    nil: undefined,
  }),
  nags: fc.option(fc.constantFrom([1], [2], [6, 14]), { nil: undefined }),
  isOff: fc.boolean(),
});

test('export and then import is the identity', () => {
  const books = fc.tuple(
    fc.constantFrom('white', 'black'),
    fc.array(fc.array(entries, { minLength: 1, maxLength: 8 }), { minLength: 1, maxLength: 30 }),
  );
  const property = fc.property(books, ([colour, lines]) => {
    const moves = new Map();
    for (const steps of lines) {
      const line = [];
      for (const { choice, ...entry } of steps) {
        // Few choices among the last legal moves, so that lines meet and repeat.
        const board = endOf(line);
        const move = legalMoves(board).at(-1 - choice) ?? legalMoves(board)[0];
        if (!moves.get(board.key())?.some((each) => each.move === move))
          addMove(moves, board.key(), { move, ...entry });
        line.push(nextPly(line, move));
      }
    }
    const book = pruned({ colour, moves, preface: 'Before any move.' });
    expect(readBook('export', bookPgn('Knight', book), undefined).book).toEqual(book);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a large book is exported in chapters that Lichess takes, and comes back the same', () => {
  const book = largeBook(2500);
  const pgn = bookPgn('Knight', book);
  const sizes = pgn.split('[Event ').map((text) => text.match(/[a-h][1-8]|O-O/g)?.length ?? 0);
  expect([readChapters(pgn).length > 1, Math.max(...sizes) <= 3000]).toEqual([true, true]);
  const plain = ({ moves }) =>
    new Map([...moves].map(([key, entries]) => [key, entries.map(({ move }) => move)]));
  expect(plain(bookIn(pgn))).toEqual(plain(book));
});

test('a clash is found, and replacing keeps the old lines switched off; removing drops them', () => {
  const book = bookIn('1. e4 e5 2. Nf3 Nc6 3. Bb5');
  const line = parseLine('e4 e5 Bc4');
  expect(clashesWith(book, [line]).map(({ added, present }) => sansOf([added, ...present]))).toEqual([
    'Bc4 Nf3',
  ]);
  const replaced = withLines(book, [line], 'replace');
  expect([
    after(replaced, 'e4 e5'),
    answeredIn(replaced, 'on').length,
    answeredIn(replaced, 'all').length,
  ]).toEqual(['Bc4', 2, 3]);
  expect(answeredIn(withoutMove(replaced, parseLine('e4 e5 Nf3').at(-1)), 'all')).toHaveLength(2);
});

test("a study's change reaches the book, and the player's own edits stay", () => {
  const [before, changed] = [
    '1. e4 e5 (1... c5 2. c3) (1... e6 2. d3) 2. Nf3',
    '1. e4 e5 (1... e6 2. d3) 2. Bc4',
  ].map((pgn) => bookIn(pgn));
  const edited = withoutMove(
    withLines(asStudy(before), [parseLine('e4 d5 exd5')], 'both'),
    parseLine('e4 e6').at(-1),
  );
  const book = rebased(edited, before, changed);
  expect([after(book, 'e4'), after(book, 'e4 e5')]).toEqual(['e5 d5', 'Bc4']);
  expect(after(rebased(edited, before, bookIn('1. d4 d5 2. c4')), 'e4')).toBe('d5');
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
  expect([changes.map(({ usual }) => usual.san), gambits.map(({ san }) => san)]).toEqual([['f6'], ['e5']]);
  for (const position of answeredIn(book, 'on')) expect(movesTo(position).length % 2).toBe(1);
});

test("a report has the likeliest gap, the player's lapses, and what they will hardly meet", () => {
  const report = bookReport(
    player(LEARNER),
    bookIn('1. e4 (1. h3 e5 2. a3 d5) (1. Na3 e5) e5 2. Nf3 Nc6', 'black'),
  );
  expect([sansOf(report.gaps[0].line), report.gaps[0].games, report.lapses[0].played.san]).toEqual([
    'd4',
    8,
    'f6',
  ]);
  expect(Object.fromEntries(report.outcomes)).toEqual({ left: 12, surprised: 16 });
  expect(report.rare.map(({ line }) => sansOf(line))).toContain('Na3');
});

test('replies are drawn by how often the player meets them', () => {
  const learner = player([['white', 'e4 a6', 300]]);
  const deck = bookCards(learner, bookIn('1. e4 a6 (1... e5 2. Nf3) 2. d4')).map((card) => ({
    ...card,
    answers: 0,
  }));
  const drawn = range(100).map(
    (i) => sequelTo(learner, parseLine('e4')[0], { deck, due: deck }, i / 100).reply.san,
  );
  expect(drawn.filter((san) => san === 'a6').length).toBeGreaterThan(80);
  expect(drawn).toContain('e5');
});

test("a lesson goes on for four more moves by the judge's answers and the book's, with strong players' plans", () => {
  const learner = player([]);
  const subject = { colour: 'white', line: parseLine('e4 e5 Nf3 Nc6 Bb5'), branchPly: 4 };
  const { steps, plans } = lessonOn(
    learner,
    bookIn('1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 {Keeps the pin.}'),
    subject,
  );
  expect(steps.length).toBeGreaterThanOrEqual(5);
  expect([steps[1].line.at(-1).san, steps[1].comment]).toEqual(['Ba4', 'Keeps the pin.']);
  for (const { line } of steps.slice(2))
    expect(line.at(-1).move).toBe(learner.judge.answerAt(line.at(-1).before));
  expect(plans.moves[0]).toEqual({ san: 'O-O', share: expect.closeTo(0.75, 0) });
});

test.each([
  ["King's Pawn Game: Wayward Queen Attack", 'Kings_Pawn_Game'],
  ['Grünfeld Defense', 'Grunfeld_Defense'],
  ['Caro-Kann Defense', 'Caro-Kann_Defense'],
])('the puzzles of the %s', (name, key) => {
  expect(puzzlesUrl(name)).toBe(`https://lichess.org/training/${key}`);
});
