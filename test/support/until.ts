import { setTimeout as sleep } from 'node:timers/promises';

/** The first truthy value of `look`. */
export async function until(look, timeoutMs = 30_000) {
  for (const endMs = performance.now() + timeoutMs; performance.now() < endMs; await sleep(10)) {
    const value = look();
    if (value) return value;
  }
  throw new Error(`it never came about that ${look}`);
}
