import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { z } from 'zod';
import { writeAtomically } from '../../base/files.js';
import { errorCode, Failure } from '../../base/problem.js';
import { decode } from '../../games/decode.js';
import { fileBytes } from '../../games/files.js';
import { unpack } from '../../games/unpack.js';
import { clockSumsSchema } from '../clock/tally.js';
import type { Corpus } from './corpus.js';
import { sourceSchema } from './source.js';
import { NOBODY, ROW_CELLS } from './table.js';

const FORMAT = 'tabiya-tallies';
const VERSION = 1;
const ROWS_A_LINE = 10_000;

const headSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  preset: z.string(),
  sources: z.array(sourceSchema),
  playerShare: z.number().positive().max(1),
  rows: z.int().nonnegative(),
  clocks: clockSumsSchema,
});

const newerSchema = z.object({ format: z.literal(FORMAT), version: z.number().gt(VERSION) });

const rowsSchema = z
  .object({
    names: z.array(z.string().nullable()),
    cells: z
      .string()
      .transform((text) => new Uint16Array(Uint8Array.from(Buffer.from(text, 'base64')).buffer)),
  })
  .refine(({ names, cells }) => 2 * cells.length === ROW_CELLS * names.length);

/** Each line is a gzip member of its own, so that no more than one is in memory unpacked. */
function* members(corpus: Corpus, preset: string): Generator<Buffer> {
  const line = (json: object): Buffer => gzipSync(`${JSON.stringify(json)}\n`, { level: 1 });
  const { size, names, players, cells } = corpus.games.table();
  const { sources, games, clocks } = corpus;
  yield line({
    format: FORMAT,
    version: VERSION,
    preset,
    sources,
    playerShare: games.playerShare,
    rows: size,
    clocks: clocks.sums(),
  });
  for (let from = 0; from < size; from += ROWS_A_LINE) {
    const to = Math.min(size, from + ROWS_A_LINE);
    yield line({
      names: Array.from(players.subarray(2 * from, 2 * to), (player) =>
        player === NOBODY ? null : names[player],
      ),
      cells: Buffer.from(cells.slice(ROW_CELLS * from, ROW_CELLS * to).buffer).toString('base64'),
    });
  }
}

export function writeTallies(path: string, corpus: Corpus, preset: string): void {
  writeAtomically(path, Buffer.concat([...members(corpus, preset)]));
}

async function merge(corpus: Corpus, path: string, preset: string): Promise<void> {
  const refusal = (cause: 'invalid' | 'newer' | 'overlap' | 'preset'): Failure =>
    new Failure({ kind: 'badTallies', path, cause });
  let rowsLeft: number | undefined;
  for await (const line of createInterface({
    input: Readable.from(decode(unpack(fileBytes(path), Number.POSITIVE_INFINITY))),
  })) {
    const json: unknown = JSON.parse(line);
    if (rowsLeft !== undefined) {
      const rows = rowsSchema.parse(json);
      for (let row = 0; 2 * row < rows.names.length; row++, rowsLeft--) corpus.games.addRow(rows, row);
      continue;
    }
    if (newerSchema.safeParse(json).success) throw refusal('newer');
    const head = headSchema.parse(json);
    if (head.preset !== preset) throw refusal('preset');
    // Sums cannot give a game back, so one that is in two files would count twice.
    if (head.sources.some((source) => corpus.overlaps(source))) throw refusal('overlap');
    corpus.savedSources.push(...head.sources);
    corpus.clocks.merge(head.clocks);
    corpus.games.followAtMost(head.playerShare);
    rowsLeft = head.rows;
  }
  if (rowsLeft !== 0) throw refusal('invalid');
}

/** Adds saved tallies to the corpus, as if their games had been read. */
export async function mergeTallies(corpus: Corpus, path: string, preset: string): Promise<void> {
  try {
    await merge(corpus, path, preset);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(
      { kind: 'badTallies', path, cause: errorCode(error) === 'ENOENT' ? 'missing' : 'invalid' },
      { cause: error },
    );
  }
}
