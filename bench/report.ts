import { readFileSync } from 'node:fs';

/** The most memory that a running process has held, in MB. Linux only. */
export function peakMegabytes(pid) {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}

/** Prints a figure, beside its bar if it has one. A missed bar fails the run. */
export function report(what, figure, bar = undefined, isMet = true) {
  console.log(
    `${what.padEnd(62)} ${figure.padStart(18)}${bar ? `   ${isMet ? 'meets' : 'MISSES'} ${bar}` : ''}`,
  );
  if (!isMet) process.exitCode = 1;
}
