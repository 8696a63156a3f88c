import { existsSync } from 'node:fs';
import { bookText } from '../app/book/bookText.js';
import { Failure } from '../base/problem.js';
import { lineOf } from '../chess/line.js';
import { pathOf } from '../chess/path.js';
import { fileBytes } from '../games/files.js';
import { MAX_UNPACKED_BYTES } from '../games/limits.js';
import { type MainLineOutcome, mainLinesIn, type TaggedPath } from '../games/pgn/mainLines.js';
import { readTypedLine } from '../games/pgn/typedLine.js';
import { printable } from '../view/plain.js';
import { print } from './output.js';

export const LINES_HELP =
  'a PGN file, whose games may start from a FEN, or moves such as "1. e4 e5 2. Nf3 f6"';

const FILE_NAME = /^\S*(?:[/\\]|\.[a-z]{2,4}$)/i;

/** The games of a file, or the moves that were typed in its place. */
export async function givenLines(given: string): Promise<Iterable<MainLineOutcome>> {
  if (given.trimStart().startsWith('[')) return mainLinesIn('The text', given);
  const { moves, fault } = existsSync(given) ? { moves: [], fault: undefined } : readTypedLine(given);
  if (moves.length > 0) return [pathOf(lineOf(moves))];
  if (!existsSync(given) && !FILE_NAME.test(given))
    throw new Failure({ kind: 'badLine', typed: given, detail: fault });
  const text = await bookText(given, fileBytes(given), MAX_UNPACKED_BYTES);
  if (mainLinesIn(given, text).next().done)
    throw new Failure({ kind: 'unreadableFile', path: given, cause: 'noGames' });
  return mainLinesIn(given, text);
}

/** Prints what `describe` makes of each game, and in its place the fault of one that cannot be read. */
export async function printEach(
  lines: Iterable<MainLineOutcome>,
  isJson: boolean | undefined,
  describe: (path: TaggedPath) => string | Promise<string>,
): Promise<void> {
  for (const line of lines) {
    if ('fault' in line) await print([faultText(line.fault, isJson)]);
    else await print([await describe(line)]);
  }
}

export function faultText(fault: string, isJson: boolean | undefined): string {
  return isJson ? JSON.stringify({ error: fault }) : printable(`Left out: ${fault}.`);
}
