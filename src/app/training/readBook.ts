import type { Colour } from '../../chess/colour.js';
import { type Book, emptyBook, MAX_BOOK_POSITIONS } from '../../coach/book/book.js';
import { bookFrom, type Imported, modelGamesAmong } from '../../coach/book/fromChapters.js';
import { ownerOf } from '../../coach/book/ownership.js';
import { decode } from '../../games/decode.js';
import { MAX_BOOK_CHARACTERS, MAX_BOOK_MOVES } from '../../games/limits.js';
import { readChapters } from '../../games/pgn/readChapters.js';
import { namedFailure } from '../../games/read.js';
import type { Bytes } from '../../games/unpack.js';
import { isDatabase, partsOf } from '../../games/zip.js';
import { Failure } from '../../problem.js';

function refusal(name: string, cause: 'tooLarge' | 'noMoves' | 'noColour'): Failure {
  return new Failure({ kind: 'unusableBook', name, cause });
}

export async function bookText(name: string, source: Bytes): Promise<string> {
  let text = '';
  try {
    if (isDatabase(name)) throw new Failure({ kind: 'unreadableFile', path: name, cause: 'database' });
    for await (const part of partsOf(source)) {
      if (part.name !== undefined && !/\.pgn(?:\.\w+)?$/i.test(part.name)) continue;
      if (text !== '') text += '\n\n';
      for await (const piece of decode(part.bytes)) {
        text += piece;
        if (text.length > MAX_BOOK_CHARACTERS) throw refusal(name, 'tooLarge');
      }
    }
  } catch (error) {
    throw namedFailure(name, error);
  }
  return text;
}

/** Without a colour, the file must make it clear. */
export function readBook(
  name: string,
  text: string,
  colour: Colour | undefined,
  presentOf: (colour: Colour) => Book = emptyBook,
): Imported {
  const squares = text.replace(/\{[^}]*\}?/g, '').match(/[a-h][1-8]|[O0]-[O0]/gi) ?? [];
  if (squares.length > MAX_BOOK_MOVES) throw refusal(name, 'tooLarge');
  const chapters = readChapters(text);
  if (chapters.every(({ variations }) => variations.length === 0)) throw refusal(name, 'noMoves');
  const modelGames = modelGamesAmong(chapters);
  const owner = colour ?? ownerOf(chapters.filter((chapter) => !modelGames.has(chapter)));
  if (!owner) throw refusal(name, 'noColour');
  const imported = bookFrom(chapters, presentOf(owner));
  if (imported.positions > MAX_BOOK_POSITIONS) throw refusal(name, 'tooLarge');
  return imported;
}
