import { crc32 } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { sum } from '../stats/describe.js';
import { MAX_UNPACK_RATIO, MAX_UNPACKED_BYTES, MAX_ZIP_BYTES, MAX_ZIP_FILES } from './limits.js';
import { BadArchive, type Bytes, peek, unpack } from './unpack.js';

/** One of the files that a source holds, unpacked. It has a name if it is from a zip archive. */
export interface UnpackedFile {
  readonly name?: string;
  readonly bytes: Bytes;
}

const GAME_FILE =
  /(?:^|[/\\])[^./\\][^/\\]*\.(?:pgn|json|ndjson|jsonl|txt|gz|zst|zip|rar|7z|bz2|xz|cbv|cbh|2cbh|si[45])$/i;

/** Also the kinds that cannot be read, so that they are named and not passed over. */
export function isGameFile(path: string): boolean {
  return GAME_FILE.test(path);
}

export function isDatabase(path: string): boolean {
  return /\.(?:cb[vhgz]|2cb[hg]|s[ig][45])$/i.test(path);
}

export function byName(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true });
}

async function* entryBytes(zip: ZipFile, entry: Entry): Bytes {
  if (!entry.canDecodeFileData()) throw new BadArchive('encrypted');
  let checksum = 0;
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch (error) {
    throw new BadArchive('damaged', { cause: error });
  }
  if (checksum !== entry.crc32) throw new BadArchive('damaged');
}

async function openZip(source: Bytes): Promise<{ zip: ZipFile; entries: Entry[] }> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > MAX_ZIP_BYTES) throw new BadArchive('crowded');
    chunks.push(Buffer.from(chunk));
  }
  const { fromBufferPromise } = await import('yauzl');
  const entries: Entry[] = [];
  try {
    const zip = await fromBufferPromise(Buffer.concat(chunks));
    if (zip.entryCount > MAX_ZIP_FILES) throw new BadArchive('crowded');
    for await (const entry of zip.eachEntry()) if (isGameFile(entry.fileName)) entries.push(entry);
    return { zip, entries: entries.sort((a, b) => byName(a.fileName, b.fileName)) };
  } catch (error) {
    throw error instanceof BadArchive ? error : new BadArchive('damaged', { cause: error });
  }
}

/** The source itself, or the game files of a zip archive, which share one limit on what they unpack to. */
export async function* partsOf(
  source: Bytes,
  maxRatio: number = MAX_UNPACK_RATIO,
): AsyncGenerator<UnpackedFile> {
  const [head, whole] = await peek(source, 4);
  if (head.toString('hex', 0, 4) !== '504b0304') return yield { bytes: unpack(whole, maxRatio) };

  const { zip, entries } = await openZip(whole);
  let room = Math.max(MAX_UNPACKED_BYTES, maxRatio * zip.fileSize);
  if (sum(entries.map(({ uncompressedSize }) => uncompressedSize)) > room) throw new BadArchive('oversized');
  // A file inside may be packed again.
  async function* limited(entry: Entry): Bytes {
    for await (const piece of unpack(entryBytes(zip, entry), maxRatio)) {
      room -= piece.length;
      if (room < 0) throw new BadArchive('oversized');
      yield piece;
    }
  }
  for (const entry of entries) yield { name: entry.fileName, bytes: limited(entry) };
}
