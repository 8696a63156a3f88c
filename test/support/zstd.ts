const MAX_BLOCK = 100_000;

/** A valid zstd frame of stored blocks, after the skippable frame in which pzstd gives its size. */
export function zstdFrame(content) {
  const bytes = Buffer.from(content);
  const parts = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38])];
  for (let at = 0; at < bytes.length; at += MAX_BLOCK) {
    const block = bytes.subarray(at, at + MAX_BLOCK);
    const header = Buffer.alloc(3);
    header.writeUIntLE((block.length << 3) | Number(at + MAX_BLOCK >= bytes.length), 0, 3);
    parts.push(header, block);
  }
  const frame = Buffer.concat(parts);
  const skippable = Buffer.from([0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0, 0, 0, 0, 0]);
  skippable.writeUInt32LE(frame.length, 8);
  return Buffer.concat([skippable, frame]);
}

/** As in a dump, frames end in the middle of games. */
export function zstdDump(content, frameBytes) {
  const bytes = Buffer.from(content);
  const frames = [];
  for (let at = 0; at < bytes.length; at += frameBytes)
    frames.push(zstdFrame(bytes.subarray(at, at + frameBytes)));
  return Buffer.concat(frames);
}
