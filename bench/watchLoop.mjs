// Loaded before the bot. On SIGUSR2 it prints the longest block of the event loop since the last. Linux only.
import { readFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

/** The main thread's own, which other programs on the machine do not lengthen. */
const cpuMs = () => Number.parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8'), 10) / 1e6;

if (isMainThread) {
  let last = { wallMs: performance.now(), cpuMs: cpuMs() };
  let longest = { wallMs: 0, cpuMs: 0 };
  const look = () => {
    const now = { wallMs: performance.now(), cpuMs: cpuMs() };
    for (const key of Object.keys(now)) longest[key] = Math.max(longest[key], now[key] - last[key]);
    last = now;
  };
  setInterval(look, 4).unref();
  process.on('SIGUSR2', () => {
    look();
    console.error(`longest block ${JSON.stringify(longest)}`);
    longest = { wallMs: 0, cpuMs: 0 };
  });
}
