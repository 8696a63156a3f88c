import { once } from 'node:events';
import { join } from 'node:path';
import { writeAtomically } from '../files.js';
import { plainCard, plainLine, printable } from '../view/plain.js';
import type { Reply } from '../view/reply.js';

/** Waits for a slow reader, so that long output does not pile up in memory. */
export async function print(lines: readonly string[]): Promise<void> {
  if (lines.length > 0 && !process.stdout.write(`${lines.join('\n')}\n`)) await once(process.stdout, 'drain');
}

export function note(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${printable(text)}\n`);
}

const PROGRESS_EVERY_MS = process.stderr.isTTY ? 250 : 5000;
let progressAtMs = 0;

/** On standard error, now and then; a terminal keeps it on one line. */
export function showProgress(text: string): void {
  if (performance.now() - progressAtMs < PROGRESS_EVERY_MS) return;
  progressAtMs = performance.now();
  if (process.stderr.isTTY) process.stderr.write(`\x1b[K${printable(text)}\r`);
  else note(text);
}

export async function printReply({ text, cards = [] }: Reply): Promise<void> {
  if (process.stderr.isTTY) process.stderr.write('\x1b[K');
  await print([[...(text ? [plainLine(text)] : []), ...cards.map(plainCard)].join('\n\n')]);
}

export async function savePictures({ cards = [] }: Reply, folder: string): Promise<void> {
  const { renderPng } = await import('../view/pictures/png.js');
  for (const { name, svg } of cards.flatMap(({ picture }) => picture ?? [])) {
    const path = join(folder, `${name}.png`);
    writeAtomically(path, await renderPng(svg));
    note(`Saved ${path}`);
  }
}
