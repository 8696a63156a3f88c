import { type Format, textOf } from '../../games/read.js';
import type { Bytes } from '../../games/unpack.js';
import { partsOf } from '../../games/zip.js';
import type { Corpus } from '../corpus/corpus.js';
import type { Digest } from '../corpus/digest.js';
import type { FileChunk } from './buildWorker.js';
import type { PooledWorker } from './workerPool.js';

/** Pieces on their way to each worker, so that none stands idle while this thread unpacks. */
const PIECES_AHEAD = 3;
/** About half a megabyte, so that the threads seldom have to wake each other. */
const TEXTS_A_PIECE = 5;

/** The end of one game and the start of the next, and how much of that belongs to the first. */
const SEAMS: Record<Format, readonly [seam: string, length: number][]> = {
  pgn: [
    ['\n\n[Event ', 2],
    ['\r\n\r\n[Event ', 4],
  ],
  json: [['}\n{"', 2]],
};

/** The cuts depend on the file alone, so any number of workers sees the same pieces. */
async function* piecesOfPart(source: Bytes): AsyncGenerator<FileChunk> {
  let last: { format: Format; texts: string[] } | undefined;
  for await (const { format, text } of textOf(source)) {
    last ??= { format, texts: [] };
    if (last.texts.length < TEXTS_A_PIECE) {
      last.texts.push(text);
      continue;
    }
    // The decoder has mostly cut between games already.
    const isCutWell = format === 'pgn' && last.texts.at(-1)?.endsWith('\n\n') && text.startsWith('[Event ');
    const seam = SEAMS[format].find(([between]) => text.includes(between));
    const cut = isCutWell ? 0 : seam && text.indexOf(seam[0]) + seam[1];
    yield { format, texts: [...last.texts, text.slice(0, cut ?? 0)], isWhole: cut !== undefined };
    last = { format, texts: [text.slice(cut ?? 0)] };
  }
  if (last) yield { ...last, isWhole: true };
}

async function* piecesOf(source: Bytes): AsyncGenerator<FileChunk> {
  for await (const { bytes } of partsOf(source)) yield* piecesOfPart(bytes);
}

/** This thread unpacks and keeps the table, in the file's order; the pool parses and tallies the clocks. */
export async function readWith(
  workerPool: readonly PooledWorker[],
  corpus: Corpus,
  name: string,
  source: Bytes,
): Promise<void> {
  const underWay: [PooledWorker, Promise<Digest>][] = [];
  const settled: Promise<void>[] = [];
  const takeOldest = async (): Promise<void> => {
    const [[worker, digest]] = underWay.splice(0, 1);
    const settling = worker.call('settle', corpus.take(name, await digest));
    // A failure is thrown when it is awaited below.
    settling.catch(() => {});
    settled.push(settling);
  };
  let bound: PooledWorker | undefined;
  for await (const piece of piecesOf(source)) {
    const worker = bound ?? workerPool.reduce((least, each) => (each.backlog < least.backlog ? each : least));
    const digest = worker.call('digest', piece, corpus.filter);
    digest.catch(() => {});
    underWay.push([worker, digest]);
    bound = piece.isWhole ? undefined : worker;
    if (underWay.length > PIECES_AHEAD * (workerPool.length > 1 ? workerPool.length : 0)) await takeOldest();
  }
  while (underWay.length > 0) await takeOldest();
  await Promise.all(settled);
}

export async function gatherClocks(workerPool: readonly PooledWorker[], corpus: Corpus): Promise<void> {
  for (const sums of await Promise.all(workerPool.map((worker) => worker.call('handOverClocks'))))
    corpus.clocks.merge(sums);
}
