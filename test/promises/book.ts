import { parsePgn } from 'chessops/pgn';

const MARK = /\[%book (on|off)\]/g;

const textOf = (comments = []) => comments.join(' ').replace(MARK, '').replace(/\s+/g, ' ').trim();

/** A move without a comment or a NAG, and switched on. */
const PLAIN = { comment: '', nags: [], isOff: false };

/**
 * What an exported book holds, by the line to each move, whatever its chapters and their order. Its
 * preface is under the empty line. The program's own reader is not trusted with this.
 */
export function bookIn(pgn) {
  const book = { '': PLAIN };
  function note(line, comments = [], nags = []) {
    const known = book[line] ?? PLAIN;
    book[line] = {
      comment: known.comment || textOf(comments),
      nags: [...new Set([...known.nags, ...nags])],
      isOff: known.isOff || comments.join().includes('[%book off]'),
    };
  }
  function walk({ children }, line) {
    for (const child of children) {
      const { san, startingComments = [], comments = [], nags } = child.data;
      note([...line, san].join(' '), [...startingComments, ...comments], nags);
      walk(child, [...line, san]);
    }
  }
  for (const { comments, moves } of parsePgn(pgn)) {
    note('', comments);
    walk(moves, []);
  }
  return book;
}

export function changed(book, { added = [], dropped = [], off = [] }) {
  const entries = [...Object.entries(book), ...added.map((line) => [line, PLAIN])];
  return Object.fromEntries(
    entries
      .filter(([line]) => !dropped.includes(line))
      .map(([line, move]) => [line, off.includes(line) ? { ...move, isOff: true } : move]),
  );
}
