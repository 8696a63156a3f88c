import { Failure } from '../../base/problem.js';
import { decode } from '../../games/decode.js';
import { MAX_BOOK_FILE_BYTES } from '../../games/limits.js';
import { namedFailure } from '../../games/read.js';
import type { Bytes } from '../../games/unpack.js';
import { isDatabase, partsOf } from '../../games/zip.js';

/** Of a file, or of the PGN files in a zip archive. */
export async function bookText(
  name: string,
  source: Bytes,
  mostBytes: number = MAX_BOOK_FILE_BYTES,
): Promise<string> {
  let text = '';
  try {
    if (isDatabase(name)) throw new Failure({ kind: 'unreadableFile', path: name, cause: 'database' });
    for await (const part of partsOf(source)) {
      if (part.name !== undefined && !/\.pgn(?:\.\w+)?$/i.test(part.name)) continue;
      if (text !== '') text += '\n\n';
      for await (const piece of decode(part.bytes)) {
        text += piece;
        if (text.length > mostBytes) throw new Failure({ kind: 'unusableBook', name, cause: 'tooLarge' });
      }
    }
  } catch (error) {
    throw namedFailure(name, error);
  }
  return text;
}
