import { Piscina } from 'piscina';
import { packagePath } from '../../package.js';

const IDLE_MS = 10 * 60_000;

const pool = new Piscina<string, Uint8Array>({
  filename: packagePath('dist', 'src', 'view', 'pictures', 'pngWorker.js'),
  name: 'drawPng',
  minThreads: 0,
  maxThreads: 1,
  idleTimeout: IDLE_MS,
  // A drawn image holds 4 MB that V8 cannot see. It is freed between tasks, and soon if the young generation is small.
  atomics: 'disabled',
  resourceLimits: { maxYoungGenerationSizeMb: 1 },
});

/** Draws in a thread of its own, one picture at a time. */
export async function renderPng(svg: string): Promise<Buffer> {
  return Buffer.from(await pool.run(svg));
}
