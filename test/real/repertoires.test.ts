import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bookText } from '../../src/app/book/bookText.js';
import { exportBook } from '../../src/coach/repertoire/book/exportBook.js';
import { fileBytes } from '../../src/games/files.js';
import { countEach } from '../../src/stats/group.js';
import { bookIn, imported } from '../support/books.js';
import { problemOf } from '../support/games.js';
import { dataPath } from './data.js';

/** The colour, if the file shows it; the chapters that are used; and what is said of the rest. */
const EXPECTED = {
  'bare-white.pgn': ['white', 1, {}],
  'both-colours.pgn': [undefined, 1, { otherColour: 1 }],
  'chessforge-budapest-white.pgn': ['white', 8, { noMoves: 1, modelGame: 10 }],
  'fritz-halloween-white.pgn': ['white', 1, { markedBad: 1 }],
  'handtyped-white.pgn': ['white', 4, { slip: 2 }],
  'lichess-analysed-chapter.pgn': [undefined, 1, { engineLines: 1 }],
  'lichess-one-chapter-black.pgn': [undefined, 1, { markedBad: 1 }],
  'lichess-traps-black.pgn': ['black', 14, { noMoves: 2, markedBad: 1 }],
};

test.each(readdirSync(dataPath('repertoires')))(
  '%s imports, and its export comes back the same',
  async (name) => {
    const [colour, chapters, problems] = EXPECTED[name];
    const text = await bookText(name, fileBytes(dataPath('repertoires', name)));
    if (!colour) expect(await problemOf(() => imported(text))).toMatchObject({ cause: 'noColour' });
    const { book, summary } = imported(text, colour ? undefined : 'black');
    const kinds = Object.fromEntries(countEach(summary.problems.map(({ kind }) => kind)));
    expect([book.colour, summary.chapters, kinds]).toEqual([colour ?? 'black', chapters, problems]);
    expect(exportBook(book, { player: 'Knight' }).map((pgn) => bookIn(pgn))).toEqual([book]);
  },
);
