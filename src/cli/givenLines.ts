import { existsSync } from 'node:fs';
import { bookText } from '../app/book/bookText.js';
import { Failure } from '../base/problem.js';
import { lineOf } from '../chess/line.js';
import { fileBytes } from '../games/files.js';
import { type MainLine, mainLinesIn } from '../games/pgn/mainLines.js';
import { readTypedLine } from '../games/pgn/typedLine.js';

export const LINES_HELP =
  'a PGN file, whose games may start from a FEN, or moves such as "1. e4 e5 2. Nf3 f6"';

const FILE_NAME = /^\S*(?:[/\\]|\.[a-z]{2,4}$)/i;

/** The games of a file, or the moves that were typed in its place. */
export async function givenLines(given: string): Promise<Iterable<MainLine>> {
  if (given.trimStart().startsWith('[')) return mainLinesIn('The text', given);
  const { moves, fault } = existsSync(given) ? { moves: [], fault: undefined } : readTypedLine(given);
  if (moves.length > 0) return [{ plies: lineOf(moves) }];
  if (!existsSync(given) && !FILE_NAME.test(given))
    throw new Failure({ kind: 'badLine', typed: given, detail: fault });
  const lines = [...mainLinesIn(given, await bookText(given, fileBytes(given)))];
  if (lines.length === 0) throw new Failure({ kind: 'unreadableFile', path: given, cause: 'noGames' });
  return lines;
}
