import { isAscii, isUtf8 } from 'node:buffer';
import { type Bytes, peek } from './unpack.js';

function utf16Of(head: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if ((head[0] === 0xff && head[1] === 0xfe) || (head[0] > 0 && head[1] === 0)) return 'utf-16le';
  if ((head[0] === 0xfe && head[1] === 0xff) || (head[0] === 0 && head[1] > 0)) return 'utf-16be';
  return undefined;
}

/** How far back the start of a PGN game is looked for. */
const TAIL_BYTES = 8192;

/**
 * Leaves out a last character that may still be missing bytes. It leaves out a last PGN game too, which
 * spares the parser from joining two long strings.
 */
function wholeLength(bytes: Buffer): number {
  const tail = Math.max(0, bytes.length - TAIL_BYTES);
  const gameAt = tail > 0 ? bytes.subarray(tail).lastIndexOf('\n\n[') : -1;
  if (gameAt >= 0) return tail + gameAt + 2;
  for (let at = bytes.length - 1; at >= 0 && at >= bytes.length - 4 && bytes[at] >= 0x80; at--) {
    if (bytes[at] >= 0xc0) return at;
  }
  return bytes.length;
}

/** A file that was pasted together from others may change its encoding, so each line is judged alone. */
function decodeEightBit(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.toString('latin1');
  if (isUtf8(bytes)) return bytes.toString();
  const windows = new TextDecoder('windows-1252');
  return bytes.toString('latin1').replace(/[\x80-\xff][^\r\n]*/g, (rest) => {
    const line = Buffer.from(rest, 'latin1');
    // Some Node versions read Windows-1252 as Latin-1 unless they stream.
    return isUtf8(line) ? line.toString() : windows.decode(line, { stream: true });
  });
}

/** As `decode`, for a small file. */
export function decodeAll(bytes: Buffer): string {
  const utf16 = utf16Of(bytes);
  return utf16 ? new TextDecoder(utf16).decode(bytes) : decodeEightBit(bytes);
}

/** UTF-8, UTF-16, or Windows-1252 where the bytes are neither. */
export async function* decode(source: Bytes): AsyncGenerator<string> {
  const [head, whole] = await peek(source, 2);
  const utf16 = utf16Of(head);
  if (utf16) {
    const decoder = new TextDecoder(utf16);
    for await (const chunk of whole) yield decoder.decode(chunk, { stream: true });
    return;
  }
  let buffer = Buffer.alloc(0);
  let held = 0;
  for await (const chunk of whole) {
    if (buffer.length < held + chunk.length) buffer = Buffer.concat([buffer], 2 * (held + chunk.length));
    buffer.set(chunk, held);
    const filled = held + chunk.length;
    const length = wholeLength(buffer.subarray(0, filled));
    yield decodeEightBit(buffer.subarray(0, length));
    held = buffer.copy(buffer, 0, length, filled);
  }
  yield decodeEightBit(buffer.subarray(0, held));
}
