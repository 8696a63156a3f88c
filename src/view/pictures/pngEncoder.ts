import { promisify } from 'node:util';
import { crc32, deflate } from 'node:zlib';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
/** Eight bits a channel, RGBA, and the only compression, filtering and order there are. */
const FORMAT = Buffer.of(8, 6, 0, 0, 0);

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([uint32(body.length - type.length), body, uint32(crc32(body))]);
}

/** Packs in the thread pool. resvg's own encoder holds the event loop for as long as a whole report does. */
export async function encodePng(width: number, height: number, rgba: Buffer): Promise<Buffer> {
  // Each row starts with the byte 0, for no filter.
  const rows = Buffer.alloc(height + rgba.length);
  for (let y = 0; y < height; y++)
    rgba.copy(rows, y * (4 * width + 1) + 1, 4 * width * y, 4 * width * (y + 1));
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', uint32(width), uint32(height), FORMAT),
    // One piece of output, since each would wait for its turn on the event loop.
    chunk('IDAT', await promisify(deflate)(rows, { level: 3, chunkSize: 512 * 1024 })),
    chunk('IEND'),
  ]);
}
