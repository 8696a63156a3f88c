import { errorCode, Failure, type FileCause } from '../base/problem.js';
import { decode } from './decode.js';
import { type Game, unreadableGame, withPlace } from './game.js';
import { JsonParser } from './jsonParser.js';
import type { GameParser } from './parser.js';
import { type PgnOptions, PgnParser } from './pgn/pgnParser.js';
import { BadArchive, type Bytes } from './unpack.js';
import { isDatabase, partsOf } from './zip.js';

/** Games come in batches, because awaiting each one would cost more than parsing it. */
export type GameBatches = AsyncIterable<Game[]>;

interface ReadOptions extends PgnOptions {
  readonly maxUnpackRatio?: number;
}

const SNIFF_CHARACTERS = 1024;
const MAX_BLANK_START = 100_000;

export type Format = 'pgn' | 'json';

function formatOf(head: string): Format {
  // PGN may open with `[` or `{` too, but not with a key and a value, and JSON has no tags before those.
  const start = head.trimStart().slice(0, SNIFF_CHARACTERS);
  const [first] =
    /^\s*\[\w+ "|^\s*(?:\[\s*)?\{\s*"[^"]*"\s*:\s*(?:["{[\d]|true|false|null)/m.exec(start) ?? [];
  return first?.includes('{') ? 'json' : 'pgn';
}

export function parserFor(format: Format, options?: PgnOptions): GameParser {
  return format === 'json' ? new JsonParser() : new PgnParser(options);
}

/** The source's text in pieces, at least one, each with the format that its start shows. */
export async function* textOf(unpacked: Bytes): AsyncGenerator<{ format: Format; text: string }> {
  let format: Format | undefined;
  let head = '';
  for await (const text of decode(unpacked)) {
    if (format) {
      yield { format, text };
      continue;
    }
    head += text;
    if (head.trimStart().length < SNIFF_CHARACTERS && head.length < MAX_BLANK_START) continue;
    format = formatOf(head);
    yield { format, text: head };
  }
  if (!format) yield { format: formatOf(head), text: head };
}

async function* readPart(unpacked: Bytes, options: PgnOptions): GameBatches {
  let parser: GameParser | undefined;
  for await (const { format, text } of textOf(unpacked)) {
    parser ??= parserFor(format, options);
    yield parser.push(text);
  }
  yield parser?.end() ?? [];
}

const FILE_FAULTS: Partial<Record<FileCause, string>> = {
  encrypted: 'locked by a password',
  crowded: 'too large an archive',
  database: 'a database, so export it as PGN',
  otherArchive: 'an archive that must be unpacked first',
};

/** For one file of a folder or an archive. If it fails, that counts as one unreadable game, and each message names it. */
export async function* amongOthers(name: string, batches: () => GameBatches): GameBatches {
  const failed = (cause: FileCause): Game[] => [
    unreadableGame(`${name}: the file is ${FILE_FAULTS[cause] ?? cause}`),
  ];
  if (isDatabase(name)) return yield failed('database');
  try {
    for await (const games of batches())
      yield games.map((game) => withPlace(game, (message) => `${name}, ${message}`));
  } catch (error) {
    if (causeOf(error) === 'oversized') throw error;
    yield failed(causeOf(error));
  }
}

/** Reads PGN or either site's JSON, packed or not. If the source fails, the whole games before that have been given. */
export async function* readGames(source: Bytes, options: ReadOptions = {}): GameBatches {
  for await (const { name, bytes } of partsOf(source, options.maxUnpackRatio))
    yield* name === undefined ? readPart(bytes, options) : amongOthers(name, () => readPart(bytes, options));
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

export function namedFailure(path: string, error: unknown): Failure {
  return error instanceof Failure
    ? error
    : new Failure({ kind: 'unreadableFile', path, cause: causeOf(error) }, { cause: error });
}

/** As `readGames`, with failures that name the file. It fails too if none of the text is a game. */
export async function* readNamed(path: string, batches: () => GameBatches): GameBatches {
  let readable = false;
  let detail: string | undefined;
  try {
    if (isDatabase(path)) throw new Failure({ kind: 'unreadableFile', path, cause: 'database' });
    for await (const games of batches()) {
      readable ||= games.some((game) => game.flaw !== 'unreadable');
      detail ??= games.at(0)?.flawDetail;
      yield games;
    }
  } catch (error) {
    throw namedFailure(path, error);
  }
  if (!readable) throw new Failure({ kind: 'unreadableFile', path, cause: 'noGames', detail });
}
