import { once } from 'node:events';
import { join } from 'node:path';
import type { ScanProgress } from '../app/reports/analysis.js';
import type { Log } from '../app/runtime/log.js';
import { writeAtomically } from '../base/files.js';
import { sizeOf } from '../games/files.js';
import { sum } from '../stats/describe.js';
import { plainEmbed, plainText, printable } from '../view/plain.js';
import type { Reply } from '../view/reply.js';
import { counted, shareWords } from '../view/words.js';

/** Waits for a slow reader, so that long output does not pile up in memory. */
export async function print(lines: readonly string[]): Promise<void> {
  if (lines.length > 0 && !process.stdout.write(`${lines.join('\n')}\n`)) await once(process.stdout, 'drain');
}

export function note(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${printable(text)}\n`);
}

export const TERMINAL_LOG: Log = { warn: (_, message) => note(`Warning: ${message}.`) };

const PROGRESS_EVERY_MS = process.stderr.isTTY ? 250 : 5000;
let progressAtMs = 0;

function isProgressDue(): boolean {
  return performance.now() - progressAtMs >= PROGRESS_EVERY_MS;
}

/** On standard error, now and then; a terminal keeps it on one line. */
export function showProgress(text: string): void {
  if (!isProgressDue()) return;
  progressAtMs = performance.now();
  if (process.stderr.isTTY) process.stderr.write(`\x1b[K${printable(text)}\r`);
  else note(text);
}

/** Returns the function to tell of each piece of the files as it is read. */
export function readingProgress(paths: readonly string[]): (bytes: number) => void {
  const all = sum(paths.map(sizeOf));
  const startMs = performance.now();
  let done = 0;
  return (bytes: number): void => {
    done += bytes;
    if (isProgressDue()) showProgress(`Reading: ${shareWords(done, all, performance.now() - startMs)}`);
  };
}

const BAR_WIDTH = 20;

export function showScan({ scanned, games }: ScanProgress): void {
  const bar = '█'.repeat(Math.floor((BAR_WIDTH * scanned) / games)).padEnd(BAR_WIDTH, '░');
  const stage =
    scanned < games
      ? `has been through ${scanned} of ${counted(games, 'game')}`
      : 'is checking what it found';
  showProgress(`${bar} Stockfish ${stage}`);
}

export function showDumpProgress(dump: string, bytes: number, allBytes: number): void {
  showProgress(`Reading ${dump}: ${shareWords(bytes, allBytes, performance.now())}`);
}

export function showVetting(done: number, all: number): void {
  showProgress(`Stockfish has judged ${done} of ${counted(all, 'new position')}`);
}

export interface Output {
  readonly json?: boolean;
  /** A folder for pictures and other files. */
  readonly out?: string;
}

/** A reply that is only a file says nothing in a terminal. */
function textOf({ text, embeds = [], files = [] }: Reply): string[] {
  return [
    ...(text && (files.length === 0 || embeds.length > 0) ? [plainText(text)] : []),
    ...embeds.map(plainEmbed),
  ];
}

async function saveFiles({ embeds = [], files = [] }: Reply, folder: string): Promise<void> {
  const { renderPng } = await import('../view/pictures/png.js');
  const save = (name: string, content: string | Buffer): void => {
    writeAtomically(join(folder, name), content);
    note(`Saved ${join(folder, name)}`);
  };
  for (const { name, svg } of embeds.flatMap(({ picture }) => picture ?? []))
    save(`${name}.png`, await renderPng(svg));
  for (const { name, text } of files) save(name, text);
}

/** Prints a report as JSON or as words, and saves its files if asked to. */
export async function deliver(
  values: object,
  makeReplies: () => readonly Reply[],
  { json, out }: Output,
): Promise<void> {
  const replies = json && out === undefined ? [] : makeReplies();
  if (process.stderr.isTTY) process.stderr.write('\x1b[K');
  await print([json ? JSON.stringify(values) : replies.flatMap(textOf).join('\n\n')]);
  if (out !== undefined) for (const reply of replies) await saveFiles(reply, out);
}
