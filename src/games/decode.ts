import { createRequire } from 'node:module';
import iconv from 'iconv-lite';
import { ENCODING_SAMPLE_BYTES } from './limits.js';
import { type Bytes, peek } from './unpack.js';

/** A game has too few words to choose a code page by: given a second, the detector misreads many western names. */
const includeEncodings = ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252'];

function encodingOf(bytes: Uint8Array): string {
  // It takes a tenth of a second to load, which a command that reads no file should not pay.
  const { chardet }: typeof import('jschardet') = createRequire(import.meta.url)('jschardet');
  const { encoding } = chardet.detect(bytes, { includeEncodings });
  // A start without accents says nothing of the rest.
  return encoding === null || encoding === 'ascii' ? 'utf-8' : encoding;
}

export function decodeAll(bytes: Buffer): string {
  return iconv.decode(bytes, encodingOf(bytes));
}

export async function* decodeAs(encoding: string, source: Bytes): AsyncGenerator<string> {
  const decoder = iconv.getDecoder(encoding);
  for await (const chunk of source)
    yield decoder.write(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
  yield decoder.end() ?? '';
}

/** A file, whose encoding is told from its start. */
export async function* decode(source: Bytes): AsyncGenerator<string> {
  const [head, whole] = await peek(source, ENCODING_SAMPLE_BYTES);
  yield* decodeAs(encodingOf(head), whole);
}
