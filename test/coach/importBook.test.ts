import { describe, expect, test } from 'vitest';
import { endOf, movesOf, parseLine } from '../../src/chess/line.js';
import { pliesAfter, pruned } from '../../src/coach/repertoire/book/book.js';
import { contentsOf } from '../../src/coach/repertoire/book/chapters.js';
import { checkGame } from '../../src/coach/repertoire/book/check.js';
import { importBook } from '../../src/coach/repertoire/book/importBook.js';
import { MAX_BOOK_FILE_MOVES } from '../../src/games/limits.js';
import { commentParagraphs, importProblemWords } from '../../src/view/bookWords.js';
import { plainText } from '../../src/view/plain.js';
import { bookIn, imported, movesAfter } from '../support/books.js';
import { problemOf } from '../support/games.js';
import { sansOf } from '../support/players.js';

function chapter(tags, moves) {
  const rows = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
  return `${rows.join('')}\n${moves} ${tags.Result ?? '*'}\n\n`;
}

const chapters = (...texts) => texts.map((text, i) => `[Event "Part ${i + 1}"]\n${text} *\n`).join('\n');

function linesFrom(book, line) {
  const plies = pliesAfter(book, line);
  return plies.length > 0 ? plies.flatMap((ply) => linesFrom(book, [...line, ply])) : [sansOf(line)];
}

/** The lines that are switched on, and what the reply says of the rest. */
function read(pgn, colour = 'white') {
  const { book, summary } = imported(pgn, colour);
  return { lines: linesFrom(book, []), notes: summary.problems.map(importProblemWords) };
}

const noted = (...parts) => parts.map((part) => expect.stringContaining(part));

describe('played games', () => {
  const LONDON = chapter({ Event: 'London' }, '1. d4 d5 2. Bf4');
  const GAME =
    '1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 (4... Bb4 {is sharper}) 5. e3 O-O 6. Nf3 h6 7. Bh4 b6 8. cxd5 Nxd5 9. Bxe7 Qxe7 10. Nxd5 exd5';

  test.each([
    { White: 'Holm, Ida', Black: 'Reyes, Tom', WhiteElo: '2200', BlackElo: '2150', Result: '1-0' },
    { White: 'Holm, Ida', Black: 'Reyes, Tom', Result: '1/2-1/2' },
    { White: 'Ida van Holm', Black: 'Tom Reyes', Result: '0-1' },
    { White: 'ida77', Black: 'tomr', Site: 'https://lichess.org/abcd1234', Result: '1-0' },
    { Event: 'Holm - Reyes, 1998', Result: '1-0' },
    { Event: 'Model game' },
  ])('one with notes is left out and named: %j', (tags) => {
    expect(read(LONDON + chapter(tags, GAME))).toEqual({
      lines: ['d4 d5 Bf4'],
      notes: noted('is a whole game'),
    });
  });

  test('a short one without notes is left out too', () => {
    const game = chapter({ White: 'A', Black: 'B', Result: '1-0' }, '1. d4 d5 2. Qd3');
    expect(read(LONDON + game)).toEqual({ lines: ['d4 d5 Bf4'], notes: noted('"A – B" is a whole game') });
  });

  test('a file of nothing else is a book', () => {
    const { lines, notes } = read(chapter({ White: 'Holm, Ida', Black: 'Reyes, Tom', Result: '1-0' }, GAME));
    expect([lines.length, notes]).toEqual([2, []]);
  });

  test.each([
    { White: 'Englund', Black: '?' },
    { White: 'Englund Gambit', Black: 'Declined' },
    { White: 'Englund', Black: 'Queen is lost' },
    { White: 'White', Black: 'Black' },
    {},
  ])('a trap with a result stays: %j', (tags) => {
    const trap = chapter({ ...tags, Result: '1-0' }, '1. d4 e5 2. dxe5 Qg5 3. Bxg5');
    expect(read(LONDON + trap)).toEqual({ lines: ['d4 d5 Bf4', 'd4 e5 dxe5 Qg5 Bxg5'], notes: [] });
  });
});

describe('moves that are switched off', () => {
  const ANALYSED = '1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. f4?! {[%eval -0.5]} (2. Nf3)';

  test("a game's analysis is, and another chapter's line is not", () => {
    expect(read(ANALYSED)).toEqual({ lines: ['e4 e5 f4'], notes: noted("1 variation of a game's analysis") });
    expect(read(chapters(ANALYSED, '1. e4 e5 2. Nf3')).lines).toContain('e4 e5 Nf3');
    const pgn = chapters('1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} (1... c5)', '1. e4 c5 2. c3');
    expect(movesAfter(bookIn(pgn, 'white'), 'e4')).toBe('e5 c5');
  });

  test.each([
    '1. d4 {[%eval 0.2]} d5 (1... f5 2. Bg5) 2. c4',
    '1. d4 {[%eval 0.2]} d5 {[%eval 0.2]} (1... f5 2. Bg5) 2. c4 {[%eval 0.3]}',
  ])("an author's variations stay on beside evals: %s", (pgn) => {
    expect(read(pgn)).toEqual({ lines: ['d4 d5 c4', 'd4 f5 Bg5'], notes: [] });
  });

  test("a lesson's wrong answers are, and a game that plays one has left the book", () => {
    const moves = '1. d4 e5 (1... d5 2. c4) 2. dxe5 (2. d5 {Take it.}) Nc6 3. Nf3';
    const lesson = chapter({ ChapterMode: 'gamebook' }, moves);
    expect(read(lesson)).toEqual({
      lines: ['d4 e5 dxe5 Nc6 Nf3', 'd4 d5 c4'],
      notes: noted('1 wrong answer'),
    });
    const outcome = (pgn) =>
      checkGame(pruned(bookIn(pgn, 'white'), 'on'), movesOf(parseLine('d4 e5 d5'))).outcome;
    expect([outcome(lesson), outcome(moves)]).toEqual(['left', 'inside']);
  });

  test.each(['?', '??', ' ??', ' $2', ' $4', '⁇', ' (?)'])('a lone move marked%s is, with a note', (sign) => {
    expect(read(`1. f3 e5 2. g4${sign} Qh4#`)).toEqual({
      lines: ['f3 e5'],
      notes: noted('1. f3 e5 2. g4 as a mistake', '1 move that the author marks'),
    });
  });

  test("a dubious move is only beside another, and the opponent's mistake never", () => {
    const pgns = [
      '1. e4 e5 2. Ba6? (2. Nf3)',
      '1. e4 e5 2. f4?! (2. Nf3)',
      '1. e4 e5 2. f4?!',
      '1. e4 f5? 2. exf5',
    ];
    expect(pgns.flatMap((pgn) => read(pgn).lines)).toEqual([
      'e4 e5 Nf3',
      'e4 e5 Nf3',
      'e4 e5 f4',
      'e4 f5 exf5',
    ]);
  });
});

describe('text as people type it', () => {
  test.each([
    '1. e4 e5 2. Nf3\n1. e4 c5 2. c3',
    '1 e4 e5 2 Nf3\r\n1 e4 c5 2 c3',
    'e4, e5, Nf3\ne4, c5, c3',
    '1. e4 e5\n2. Nf3\n\n1. e4 c5\n2. c3',
    '1. e4 e5 2. Nf3; 1. e4 c5 2. c3',
    '- 1. e4 e5 2. Nf3\n- 1. e4 c5 2. c3',
    '1) 1.e4 e5 2.Nf3\n2) 1.e4 c5 2.c3',
    '## Against 1...e5\n1. e4 e5 2. Nf3\n## Against 1...c5\n1. e4 c5 2. c3',
    'Name,Moves\nOpen,1. e4 e5 2. Nf3\n"Sicilian, Alapin","1. e4 c5 2. c3"',
    'Open: 1.e4 e5 2.Nf3\nAlapin (2.c3): 1.e4 c5 2.c3',
    'Open: 1.e4 e5 2.Nf3\nAlapin 2.c3 d5: 1.e4 c5 2.c3',
    'Open\t1.e4 e5 2.Nf3\nAlapin 2.c3\t1.e4 c5 2.c3',
  ])('each row is a line: %j', (text) => {
    expect(read(text)).toEqual({ lines: ['e4 e5 Nf3', 'e4 c5 c3'], notes: [] });
  });

  test('a row that goes back to a later move is another line, and is named', () => {
    expect(read('1. e4 e5 2. Nf3 Nc6 3. Bb5\n2... d6 3. d4')).toEqual({
      lines: ['e4 e5 Nf3 Nc6 Bb5', 'e4 e5 Nf3 d6 d4'],
      notes: noted('2…d6 starts a row'),
    });
  });

  test.each([
    '1. e4 e5 2. nf3 nc6 3. bb5',
    '1. E4 E5 2. NF3 NC6 3. BB5',
    '1. e4 e5 2. sf3 sc6 3. lb5',
    '1. e4 e5 2. ♘ f3 ♞ c6 3. ♗ b5',
    '1. e4 e5 2. N f3 N c6 3. B b5',
    '1. e4 N e5 2. Nf3 Nc6 3. Bb5',
    '1. е4 е5 2. Nf3 Nс6 3. Bb5',
    '1. e4 - e5 2. Nf3 - Nc6 3. Bb5',
  ])('the spelling %s', (text) => {
    expect(read(text)).toEqual({ lines: ['e4 e5 Nf3 Nc6 Bb5'], notes: [] });
  });

  test('needless disambiguation is accepted', () => {
    expect(read('1. d4 e6 2. e4 d5 3. Nc3 Bb4 4. Nge2').lines).toEqual(['d4 e6 e4 d5 Nc3 Bb4 Ne2']);
  });

  test.each(['--', '---', '—', 'Z0', '0000', 'pass'])('the null move %s cuts its own variation', (word) => {
    expect(read(`1. e4 e5 (1... ${word} 2. d4) (1... c5 2. c3) 2. Nf3 (2. ${word} Nc6 3. Nc3)`)).toEqual({
      lines: ['e4 e5 Nf3', 'e4 c5 c3'],
      notes: noted(`1…${word} is a null move`, `2. ${word} is a null move`),
    });
  });

  test('what follows a slip at the start of a variation joins no other line', () => {
    expect(read('1. e4 e5 (1... e3 2. d4) 2. Nf3')).toEqual({
      lines: ['e4 e5 Nf3'],
      notes: noted('1…e3 cannot'),
    });
  });

  test('variations are read at every depth, and counted', () => {
    const pgn = '1. e4 e5 (1... c5 2. Nf3 d6 (2... Nc6 3. d4 cxd4 (3... e6 4. d5) 4. Nxd4) 3. d4) 2. Nf3';
    expect(imported(pgn, 'white').summary).toMatchObject({ chapters: 1, lines: 4, positions: 7 });
  });

  test('a file past the limits is refused', async () => {
    const text = 'Nf3 Nf6 Ng1 Ng8 '.repeat(MAX_BOOK_FILE_MOVES / 4 + 1);
    expect(await problemOf(() => read(text))).toMatchObject({ cause: 'tooLarge' });
  });
});

describe('comments', () => {
  const firstComment = (book) => book.moves.get(endOf([]).key())[0].comment;

  test('they neither end a chapter nor swallow a move', () => {
    const { book, summary } = imported('1. e4 {one\n\n[two]} {[%cal Gg1f3]} e5 2. Nf3', 'white');
    expect([summary.chapters, movesAfter(book, 'e4 e5'), firstComment(book)]).toEqual([
      1,
      'Nf3',
      'one\n\n[two] [%cal Gg1f3]',
    ]);
  });

  test.each(['1. d4 f5 2. Bg5', '1. d4 f5 {Dutch} 2. Bg5'])(
    'an unclosed one is named, and spares %s',
    (next) => {
      expect(read(chapters('1. d4 d5 2. c4 {the gambit', next))).toEqual({
        lines: ['d4 d5 c4', 'd4 f5 Bg5'],
        notes: noted('"Part 1", a comment lacks its closing brace'),
      });
    },
  );

  test("one inside another keeps the outer one's moves out of the line", () => {
    expect(read('1. d4 {Depth 30 {+0.2} and f5 Bg5 is fine} d5 2. c4')).toEqual({
      lines: ['d4 d5 c4'],
      notes: [],
    });
  });

  test('a brace that closes none is named', () => {
    expect(read('1. d4 d5 solid} 2. c4')).toEqual({
      lines: ['d4 d5'],
      notes: noted('lacks its opening brace'),
    });
  });

  test.each([
    'Space @@StartBracket@@and time@@EndBracket@@. [#]',
    'Space @@StartFEN@@8/8/8/8/8/8/8/K6k w - - 0 1@@EndFEN@@ (and time).',
    '[%cal Gc2c4] <b>Space</b> (and&nbsp;time).<br/>',
  ])("a drill shows only the author's words of %s", (comment) => {
    const shown = commentParagraphs(firstComment(bookIn(`1. c4 {${comment}}`, 'white')));
    expect(shown.map(plainText)).toEqual(['Your book says: "Space (and time)."']);
  });
});

describe('chapters', () => {
  const SICILIAN = 'rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2';

  test.each(['Atomic', 'Three-check', 'crazyhouse', 'Chess960'])(
    'one of %s is left out and named',
    (Variant) => {
      const pgn = chapter({ Variant: 'Standard' }, '1. c4') + chapter({ Event: 'Fun', Variant }, '1. g3');
      expect(read(pgn)).toEqual({ lines: ['c4'], notes: noted('"Fun" is a variant') });
    },
  );

  test('one from a FEN joins where its position occurs, whoever is to move, or else is named', () => {
    const pgn = chapters(
      '[FEN "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 7 30"]\n30... c5 31. c3',
      '[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n1. e4',
      '1. e4 e5 2. Nf3',
    );
    expect(read(pgn)).toEqual({
      lines: ['e4 c5 c3', 'e4 e5 Nf3'],
      notes: noted('"Part 2" starts from a position that no other line reaches'),
    });
    expect(imported(pgn, 'white').summary.chapters).toBe(2);
  });

  test('one from a FEN joins the book that the player has', () => {
    const contents = contentsOf('book.pgn', chapter({ FEN: SICILIAN }, '2. c3'));
    expect(importBook(contents, bookIn('1. e4 c5', 'white')).summary).toMatchObject({
      positions: 1,
      problems: [],
    });
  });

  test('one from a named opening gets the moves that lead there', () => {
    expect(read(chapter({ FEN: SICILIAN }, '2. Nf3 (2. c3 d5) d6'), 'black')).toEqual({
      lines: ['e4 c5 Nf3 d6', 'e4 c5 c3 d5'],
      notes: [],
    });
  });

  test('one that faces the other way is left out and named', () => {
    const pgn = chapters('[Orientation "white"]\n1. e4 e5 2. Nf3', '[Orientation "black"]\n1. d4 d5');
    expect(read(pgn)).toEqual({ lines: ['e4 e5 Nf3'], notes: noted('faces the other colour') });
  });
});

describe('the colour', () => {
  test.each(['Orientation', 'TrainingSide', 'ChesstempoRepertoireColour', 'Color'])(
    'is read from %s',
    (name) => {
      expect(bookIn(chapter({ [name]: 'Black' }, '1. d4 f5 2. g3')).colour).toBe('black');
    },
  );

  test('is shown by variations, or by chapters of one line each', () => {
    const flat = chapters('1. d4 d5 2. c4', '1. d4 f5 2. Bg5', '1. d4 Nf6 2. Bf4', '1. d4 e6 2. e4');
    const tree = '1. e4 (1. d4 d5) (1. c4 e5) (1. f4 d5) c5';
    expect([bookIn(flat).colour, bookIn(tree).colour]).toEqual(['white', 'black']);
  });

  test('is asked for where it is not clear', async () => {
    expect(await problemOf(() => bookIn('1. e4 e5 2. Nf3'))).toMatchObject({ cause: 'noColour' });
  });
});
