import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Decompress } from 'fzstd';

export type Bytes = AsyncIterable<Uint8Array>;

/** The first `length` bytes or more, and the stream with those bytes put back. */
export async function peek(source: Bytes, length: number): Promise<[head: Buffer, whole: Bytes]> {
  const iterator = source[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < length) {
    const next = await iterator.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* whole(): Bytes {
    try {
      yield head;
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

async function* unzstd(source: Bytes): Bytes {
  const blocks: Uint8Array[] = [];
  const decoder = new Decompress((block) => blocks.push(block));
  for await (const chunk of source) {
    decoder.push(chunk);
    yield* blocks.splice(0);
  }
  decoder.push(new Uint8Array(0), true);
  yield* blocks;
}

/** Unpacks gzip and zstd, told apart by content; anything else passes through. */
export async function* unpack(source: Bytes): Bytes {
  const [head, whole] = await peek(source, 4);
  if (isZstd(head)) yield* unzstd(whole);
  // A pipeline's error surfaces when its last stream is read.
  else if (head[0] === 0x1f && head[1] === 0x8b) yield* pipeline(whole, createGunzip(), () => {});
  else yield* whole;
}
