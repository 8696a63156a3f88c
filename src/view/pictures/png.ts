import { Piscina } from 'piscina';
import { packagePath } from '../../base/package.js';

const IDLE_MS = 10 * 60_000;

const pool = new Piscina<string, Uint8Array>({
  filename: packagePath('dist', 'src', 'view', 'pictures', 'pngWorker.js'),
  name: 'drawPng',
  minThreads: 0,
  maxThreads: 1,
  idleTimeout: IDLE_MS,
  // An image is freed by the thread's event loop, which must therefore run between tasks.
  atomics: 'disabled',
});

/** Draws in a thread of its own, one picture at a time. */
export async function renderPng(svg: string): Promise<Buffer> {
  return Buffer.from(await pool.run(svg));
}
