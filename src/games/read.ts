import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { errorCode, Failure, type FileCause } from '../problem.js';
import { sum } from '../stats/describe.js';
import { decode } from './decode.js';
import { type Game, unreadableGame } from './game.js';
import { JsonParser } from './jsonParser.js';
import type { GameParser } from './parser.js';
import { type PgnOptions, PgnParser } from './pgn/pgnParser.js';
import { BadArchive, type Bytes, unpack } from './unpack.js';

/** Games come in batches, because awaiting each one would cost more than parsing it. */
export type GameBatches = AsyncIterable<Game[]>;

export interface ReadOptions extends PgnOptions {
  readonly maxUnpackRatio?: number;
  /** Told the size of each piece of a file, as it is on disk. */
  readonly onBytes?: (bytes: number) => void;
}

const SNIFF_CHARACTERS = 1024;
const MAX_BLANK_START = 100_000;
const GAME_FILE = /^[^.].*\.(?:pgn|json|ndjson|jsonl|txt|gz|zst)$/i;

function parserFor(head: string, options: PgnOptions): GameParser {
  // PGN may open with `[` or `{` too, but never with a quoted key and a colon.
  return /^\s*(\[\s*)?\{\s*"[^"]*"\s*:/m.test(head.trimStart().slice(0, SNIFF_CHARACTERS))
    ? new JsonParser()
    : new PgnParser(options);
}

/** Reads PGN or either site's JSON, packed or not. If the source fails, the whole games before that have been given. */
export async function* readGames(source: Bytes, options: ReadOptions = {}): GameBatches {
  let parser: GameParser | undefined;
  let head = '';
  for await (const text of decode(unpack(source, options.maxUnpackRatio))) {
    if (parser) {
      yield parser.push(text);
      continue;
    }
    head += text;
    if (head.trimStart().length < SNIFF_CHARACTERS && head.length < MAX_BLANK_START) continue;
    parser = parserFor(head, options);
    yield parser.push(head);
  }
  if (!parser) {
    parser = parserFor(head, options);
    yield parser.push(head);
  }
  yield parser.end();
}

/** Larger pieces would make strings that V8 allocates slowly. */
const CHUNK_BYTES = 100_000;

/** It reads without waiting for the thread pool, which takes a tenth of the time on one core. */
export async function* fileBytes(path: string, onBytes?: ReadOptions['onBytes']): Bytes {
  const file = openSync(path, 'r');
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(file, chunk);
      if (length === 0) return;
      onBytes?.(length);
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(file);
  }
}

function causeOf(error: unknown): FileCause {
  if (error instanceof BadArchive) return error.fault;
  const code = errorCode(error);
  if (code === 'ENOENT' || code === 'ENOTDIR') return 'missing';
  if (code === 'EACCES' || code === 'EPERM') return 'forbidden';
  // The system and zlib put a code on their errors; one without is a fault of ours.
  if (code === undefined) throw error;
  return 'damaged';
}

/** As `readGames`, with failures that name the file. It fails too if none of the text is a game. */
export async function* readNamed(path: string, batches: () => GameBatches): GameBatches {
  let readable = false;
  let detail: string | undefined;
  try {
    for await (const games of batches()) {
      readable ||= games.some((game) => game.flaw !== 'unreadable');
      detail ??= games.at(0)?.flawDetail;
      yield games;
    }
  } catch (error) {
    throw error instanceof Failure
      ? error
      : new Failure({ kind: 'unreadableFile', path, cause: causeOf(error) }, { cause: error });
  }
  if (!readable) throw new Failure({ kind: 'unreadableFile', path, cause: 'noGames', detail });
}

function gameFilesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter(
      (name) =>
        GAME_FILE.test(basename(name)) && statSync(join(folder, name), { throwIfNoEntry: false })?.isFile(),
    )
    .sort(new Intl.Collator('en', { numeric: true }).compare);
}

/** Of a file or a folder's game files; 0 if it cannot be had, which reading will then say. */
export function sizeOf(path: string): number {
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? sum(gameFilesIn(path).map((name) => sizeOf(join(path, name)))) : stats.size;
  } catch {
    return 0;
  }
}

/** In a folder, a file that fails counts as one unreadable game, and each message names its file. */
async function* readFolder(folder: string, options: ReadOptions): GameBatches {
  for (const name of gameFilesIn(folder)) {
    try {
      for await (const games of readGames(fileBytes(join(folder, name), options.onBytes), options))
        yield games.map((game) => inFile(name, game));
    } catch (error) {
      yield [unreadableGame(`${name}: the file is ${causeOf(error)}`)];
    }
  }
}

function inFile(name: string, game: Game): Game {
  const { flawDetail, caveat } = game;
  if (flawDetail === undefined && caveat === undefined) return game;
  return {
    ...game,
    flawDetail: flawDetail && `${name}, ${flawDetail}`,
    caveat: caveat && `${name}, ${caveat}`,
  };
}

/** A file, or the game files in a folder and below it, in the order of their names. */
export function readGameFile(path: string, options: ReadOptions = {}): GameBatches {
  return readNamed(path, () =>
    statSync(path).isDirectory()
      ? readFolder(path, options)
      : readGames(fileBytes(path, options.onBytes), options),
  );
}
