import { createReadStream } from 'node:fs';
import { errorCode, Failure, type FileCause } from '../problem.js';
import { decode } from './decode.js';
import type { Game } from './game.js';
import { JsonParser } from './jsonParser.js';
import { type GameParser, OversizedGame } from './parser.js';
import { PgnParser } from './pgn/pgnParser.js';
import { type Bytes, unpack } from './unpack.js';

/** Games come in batches, because awaiting each one would cost more than parsing it. */
export type GameBatches = AsyncIterable<Game[]>;

const SNIFF_CHARACTERS = 1024;

function parserFor(head: string): GameParser {
  // PGN may open with `[` or `{` too, but never with a quoted key and a colon.
  return /^\s*(\[\s*)?\{\s*"[^"]*"\s*:/m.test(head.slice(0, SNIFF_CHARACTERS))
    ? new JsonParser()
    : new PgnParser();
}

/** Reads PGN or Lichess JSON, packed or not. If the source fails, the whole games before that have been given. */
export async function* readGames(source: Bytes): GameBatches {
  let parser: GameParser | undefined;
  let head = '';
  for await (const text of decode(unpack(source))) {
    if (parser) {
      yield parser.push(text);
      continue;
    }
    head = (head + text).trimStart();
    if (head.length < SNIFF_CHARACTERS) continue;
    parser = parserFor(head);
    yield parser.push(head);
  }
  if (!parser) {
    parser = parserFor(head);
    yield parser.push(head);
  }
  yield parser.end();
}

function causeOf(error: unknown): FileCause {
  if (error instanceof OversizedGame) return 'oversized';
  const code = errorCode(error);
  if (code === 'ENOENT' || code === 'ENOTDIR') return 'missing';
  if (code === 'EACCES' || code === 'EPERM') return 'forbidden';
  if (code === 'EISDIR') return 'folder';
  // The system, zlib and fzstd all put a code on their errors; one without is a fault of ours.
  if (code === undefined) throw error;
  return 'damaged';
}

export async function* readGameFile(path: string): GameBatches {
  let readable = false;
  let detail: string | undefined;
  try {
    for await (const games of readGames(createReadStream(path))) {
      readable ||= games.some((game) => game.flaw !== 'unreadable');
      detail ??= games.at(0)?.flawDetail;
      yield games;
    }
  } catch (error) {
    throw new Failure({ kind: 'unreadableFile', path, cause: causeOf(error) }, { cause: error });
  }
  if (!readable) throw new Failure({ kind: 'unreadableFile', path, cause: 'noGames', detail });
}
