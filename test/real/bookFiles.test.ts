import { expect, test } from 'vitest';
import { bookText } from '../../src/app/book/bookText.js';
import { boardAfter } from '../../src/chess/fen.js';
import { endOf, parseLine } from '../../src/chess/line.js';
import { makeSan } from '../../src/chess/notation.js';
import { movesTyped } from '../../src/chess/typedMove.js';
import { pliesAfter, pruned } from '../../src/coach/repertoire/book/book.js';
import { checkGame } from '../../src/coach/repertoire/book/check.js';
import { fileBytes, readGameFile } from '../../src/games/files.js';
import { commentParagraphs, importProblemWords } from '../../src/view/bookWords.js';
import { plainText } from '../../src/view/plain.js';
import { imported, movesAfter } from '../support/books.js';
import { collect } from '../support/games.js';
import { dataPath } from './data.js';

const pathOf = (name) => dataPath('book-files', `${name}.pgn`);
const read = async (name, colour) => imported(await bookText(name, fileBytes(pathOf(name))), colour);

test.each([
  ['annotated-model-game', 'white', 6, ['"Arden, Paul – Brook, Lena" is a whole game']],
  ['line-with-result', 'white', 6, []],
  ['partial-evals', 'black', 9, []],
  ['lesson-wrong-answers', 'black', 3, ['2 wrong answers']],
  ['lone-blunder', 'black', 2, ['Nf6 as a mistake', '1 move that the author marks']],
  ['line-per-row', 'black', 5, []],
  ['unclosed-comment', 'white', 6, ['closing brace']],
  ['nested-comment', 'white', 4, []],
  ['three-dash-null', 'white', 5, ['4. --- is a null move']],
  ['variant-chapters', 'white', 3, ['"Notes: For atomic" is a variant']],
  ['only-fen-chapters', 'black', 9, []],
  ['small-piece-letters', 'black', 4, []],
])('%s for %s has %i positions on', async (name, colour, positionsOn, notes) => {
  const { summary } = await read(name, colour);
  expect([summary.positionsOn, summary.problems.map(importProblemWords)]).toEqual([
    positionsOn,
    notes.map((note) => expect.stringContaining(note)),
  ]);
});

test.each([
  ['annotated-model-game', 'white', 'left', 4, 'd4'],
  ['partial-evals', 'black', 'left', 5, 'dxe4'],
  ['lesson-wrong-answers', 'black', 'left', 5, 'g6'],
  ['lone-blunder', 'black', 'ran out', 5, ''],
  ['nested-comment', 'white', 'inside', 7, ''],
  ['three-dash-null', 'white', 'left', 6, 'c3'],
])('the game of %s for %s: %s at ply %i', async (name, colour, outcome, ply, bookMoves) => {
  const [{ moves }] = await collect(readGameFile(pathOf(`${name}.game`)));
  const check = checkGame(pruned((await read(name, colour)).book, 'on'), moves);
  const board = boardAfter(moves.slice(0, ply));
  expect([check.outcome, check.ply, check.bookMoves.map((move) => makeSan(board, move)).join()]).toEqual([
    outcome,
    ply,
    bookMoves,
  ]);
});

test.each([
  ['colour-tag', 'black'],
  ['colour-flat-lines', 'white'],
])('%s shows that it is for %s', async (name, colour) => {
  expect((await read(name)).book.colour).toBe(colour);
});

test('line-per-row has three lines', async () => {
  const { book, summary } = await read('line-per-row', 'black');
  expect([summary.lines, movesAfter(book, '')]).toEqual([3, 'e4 c4 Nf3']);
});

test("course-markup shows the author's words", async () => {
  const [{ comment }] = (await read('course-markup', 'white')).book.moves.get(boardAfter().key());
  expect(commentParagraphs(comment).map(plainText)).toEqual([
    'Your book says: "We take the centre (and open the bishop)."',
  ]);
});

test.each([
  ['d4', '…d5', 1],
  ['d4', '...d5', 1],
  ['d4 d5 c4', 'Sf6', 1],
  ['d4 d5 c4 Nf6 Nc3 e6 Bg5', 'Nd7', 2],
])('in typed-moves, after %s, %s has %i meanings', async (sans, typed, count) => {
  const line = parseLine(sans);
  const meant = movesTyped(endOf(line), typed);
  expect(meant).toHaveLength(count);
  expect(meant).toContain(pliesAfter((await read('typed-moves')).book, line)[0].move);
});
