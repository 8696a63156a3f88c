import {
  closeSync,
  constants,
  createReadStream,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
  statfsSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import type { Bytes } from '../../games/unpack.js';
import { hashText } from '../../stats/random.js';

/** Left free for the database. */
const RESERVE_BYTES = 1e9;

/** The start of one dump on disk, from which a download that was killed goes on. */
export class PartialDownload {
  private file: number | undefined;
  private hasRoom: boolean = true;

  constructor(private readonly folder: string) {}

  /** Whether some of that dump is kept, in any version. */
  has(dump: string): boolean {
    mkdirSync(this.folder, { recursive: true });
    return readdirSync(this.folder).some((name) => name.startsWith(dump));
  }

  /** Up to `mostBytes` of what is kept of that version. Anything else in the folder is deleted. */
  async *read(dump: string, etag: string | undefined, mostBytes: number): Bytes {
    const wanted = etag === undefined ? undefined : this.pathOf(dump, etag);
    for (const path of readdirSync(this.folder).map((name) => join(this.folder, name))) {
      if (path === wanted) yield* createReadStream(path, { end: mostBytes - 1 });
      else rmSync(path);
    }
  }

  /** At its own offset, so that two refreshes at once write the same file. It stops for good when the disk is nearly full. */
  write(dump: string, etag: string, offset: number, chunk: Uint8Array): void {
    const { bavail, bsize } = statfsSync(this.folder);
    this.hasRoom &&= bavail * bsize > RESERVE_BYTES;
    if (!this.hasRoom || chunk.length === 0) return;
    this.file ??= openSync(this.pathOf(dump, etag), constants.O_WRONLY | constants.O_CREAT);
    writeSync(this.file, chunk, 0, chunk.length, offset);
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  discard(): void {
    this.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private pathOf(dump: string, etag: string): string {
    return join(this.folder, `${dump}.${hashText(etag).toString(36)}.part`);
  }
}
