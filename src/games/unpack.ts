import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Failure, type FileCause } from '../base/problem.js';
import { MAX_UNPACK_RATIO, MAX_UNPACKED_BYTES } from './limits.js';

/** A chunk is valid only until the next is asked for: filling one buffer again takes a tenth of the time of filling new ones. */
export type Bytes = AsyncIterable<Uint8Array>;

/** An archive that cannot be unpacked, or that should not be. */
export class BadArchive extends Error {
  constructor(
    readonly fault: Extract<FileCause, 'damaged' | 'oversized' | 'encrypted' | 'crowded' | 'otherArchive'>,
    options?: ErrorOptions,
  ) {
    super(fault, options);
  }
}

/** The first `length` bytes or more, and the stream with those bytes put back. If it fails early, it does so after them. */
export async function peek(source: Bytes, length: number): Promise<[head: Buffer, whole: Bytes]> {
  const iterator = source[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  let failure: { error: unknown } | undefined;
  while (head.length < length && !failure) {
    const next = await iterator.next().catch((error: unknown) => {
      failure = { error };
    });
    if (next?.done) break;
    if (next) head = Buffer.concat([head, next.value]);
  }
  async function* whole(): Bytes {
    try {
      yield head;
      if (failure) throw failure.error;
      yield* { [Symbol.asyncIterator]: (): AsyncIterator<Uint8Array> => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [head, whole()];
}

function isZstd(head: Buffer): boolean {
  const magic = head.length >= 4 ? head.readUInt32LE(0) : 0;
  // Lichess's dumps open with a skippable frame, whose magic has sixteen forms.
  return magic === 0xfd2fb528 || magic >>> 4 === 0x184d2a5;
}

const PIECE_BYTES = 120_000;

export async function loadZstd(): Promise<typeof import('zstd-napi/binding.js')> {
  try {
    return (await import('zstd-napi/binding.js')).default;
  } catch (error) {
    throw new Failure({ kind: 'missingBinding', name: 'zstd-napi' }, { cause: error });
  }
}

/** A piece at a time, however much a chunk unpacks to. */
async function* unzstd(source: Bytes): Bytes {
  const context = new (await loadZstd()).DCtx();
  const output = Buffer.allocUnsafe(PIECE_BYTES);
  const step = (input: Uint8Array): [piece: Buffer, consumed: number, endsFrame: boolean] => {
    try {
      const [wanted, produced, consumed] = context.decompressStream(output, input);
      return [output.subarray(0, produced), consumed, wanted === 0];
    } catch (error) {
      throw new BadArchive('damaged', { cause: error });
    }
  };
  let isWhole = false;
  for await (const chunk of source) {
    for (let at = 0, isFull = false; at < chunk.length || (isFull && !isWhole); ) {
      const [piece, consumed, endsFrame] = step(chunk.subarray(at));
      at += consumed;
      isFull = piece.length === PIECE_BYTES;
      isWhole = endsFrame;
      yield piece;
    }
  }
  if (!isWhole) throw new BadArchive('damaged');
}

function gunzip(source: Bytes): Bytes {
  // A stream reads ahead, so it needs chunks of its own.
  async function* copies(): Bytes {
    for await (const chunk of source) yield Buffer.from(chunk);
  }
  // A pipeline's error surfaces when its last stream is read.
  return pipeline(copies(), createGunzip({ chunkSize: PIECE_BYTES }), () => {});
}

function unpackerFor(head: Buffer): ((source: Bytes) => Bytes) | undefined {
  if (isZstd(head)) return unzstd;
  return head[0] === 0x1f && head[1] === 0x8b ? gunzip : undefined;
}

/** How RAR, 7z, bzip2 and xz begin; and zip, which gets here only from inside another. */
const OTHER_ARCHIVE = /^(?:52617221|377abcaf|425a683|fd377a58|504b0304)/;

/** Unpacks gzip and zstd, told apart by content; anything else passes through. */
export async function* unpack(source: Bytes, maxRatio: number = MAX_UNPACK_RATIO): Bytes {
  const [head, whole] = await peek(source, 4);
  if (OTHER_ARCHIVE.test(head.toString('hex', 0, 4))) throw new BadArchive('otherArchive');
  const unpacker = unpackerFor(head);
  if (!unpacker) return yield* whole;
  let packed = 0;
  let unpacked = 0;
  async function* counted(): Bytes {
    for await (const chunk of whole) {
      packed += chunk.length;
      yield chunk;
    }
  }
  for await (const piece of unpacker(counted())) {
    unpacked += piece.length;
    if (unpacked > Math.max(MAX_UNPACKED_BYTES, maxRatio * packed)) throw new BadArchive('oversized');
    yield piece;
  }
}
