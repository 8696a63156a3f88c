import { boardAfter } from '../../src/chess/fen.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { endOf, nextPly, parseLine } from '../../src/chess/line.js';
import { makeSan } from '../../src/chess/notation.js';
import { emptyBook, pliesAfter } from '../../src/coach/repertoire/book/book.js';
import { contentsOf, requireOwner } from '../../src/coach/repertoire/book/chapters.js';
import { withLines } from '../../src/coach/repertoire/book/edit.js';
import { importBook } from '../../src/coach/repertoire/book/importBook.js';
import { namedLineFinder } from '../../src/coach/repertoire/book/namedLines.js';
import { readDefaultParts } from '../../src/model/defaultParts.js';
import { seededRandom } from '../../src/stats/random.js';
import { sansOf } from './players.js';

const lineTo = namedLineFinder(readDefaultParts);

/** The book and its summary. Without a colour, the file must show it. */
export function imported(pgn, colour = undefined) {
  const contents = contentsOf('book.pgn', pgn);
  return importBook(contents, emptyBook(colour ?? requireOwner(contents)), { lineTo });
}

export const bookIn = (pgn, colour = undefined) => imported(pgn, colour).book;

/** The moves that the book has, and that are switched on, after those. */
export const movesAfter = (book, sans) => sansOf(pliesAfter(book, parseLine(sans)));

/** As Lichess exports it. `chapters` has each one's moves, or [moves, orientation], by its id of eight letters. */
export function studyPgn(id, chapters) {
  const written = Object.entries(chapters).map(([chapterId, chapter]) => {
    const [moves, orientation = 'white'] = [chapter].flat();
    const tags = {
      Event: `Repertoire: ${chapterId}`,
      StudyName: 'Repertoire',
      ChapterName: chapterId,
      ChapterURL: `https://lichess.org/study/${id}/${chapterId}`,
      Orientation: orientation,
    };
    const head = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
    return `${head.join('')}\n${moves} *\n\n\n`;
  });
  return written.join('');
}

/** Simulated: a book for White with that many positions, of random moves, one or two replies to each. */
export function largeBook(positions, seed = 1) {
  const random = seededRandom(seed);
  const pick = (board) => legalMoves(board)[Math.floor(random() * legalMoves(board).length)];
  const moves = new Map();
  const waiting = [{ board: boardAfter() }];
  let count = 0;
  for (const { board, from, reply } of waiting) {
    const own = pick(board);
    if (count === positions) break;
    if (moves.has(board.key()) || own === undefined) continue;
    count++;
    if (from) moves.set(from.key(), [...(moves.get(from.key()) ?? []), { move: reply }]);
    moves.set(board.key(), [{ move: own }]);
    const next = board.after(own);
    for (const move of new Set([pick(next), ...(count < 20 || random() < 0.5 ? [pick(next)] : [])]))
      if (move !== undefined) waiting.push({ board: next.after(move), from: next, reply: move });
  }
  return { colour: 'white', moves };
}

/** Simulated: a line of random moves that never takes, checks or repeats, so that it can be of any length. */
export function quietLine(plies, random, start = []) {
  const line = [...start];
  const seen = new Set(line.map(({ after }) => after.key()));
  while (line.length < plies) {
    const board = endOf(line);
    const fresh = legalMoves(board).filter((move) => !seen.has(board.after(move).key()));
    const from = Math.floor(random() * fresh.length);
    const move = [...fresh.slice(from), ...fresh].find((each) => !/[x+#]/.test(makeSan(board, each)));
    if (move === undefined) line.length -= 2;
    else line.push(nextPly(line, move));
    seen.add(endOf(line).key());
  }
  return line;
}

/** Simulated: a book for White of a few very long lines. */
export function deepBook(lines, plies) {
  const random = seededRandom(2);
  const all = Array.from({ length: lines }, () => quietLine(plies, random));
  return withLines(emptyBook('white'), all, 'both');
}

/** Each move gets a comment of its own, of that many characters. */
export function withComments(book, characters) {
  let count = 0;
  const commented = (entry) => ({ ...entry, comment: `Note ${count++} `.padEnd(characters, 'x') });
  return { ...book, moves: new Map([...book.moves].map(([key, entries]) => [key, entries.map(commented)])) };
}
