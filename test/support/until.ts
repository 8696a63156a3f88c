import { setTimeout as sleep } from 'node:timers/promises';

/** A look that opens the database would otherwise take the core that the bot needs. */
const PAUSE = { leastMs: 10, mostMs: 200, looks: 30 };

/** The first truthy value of `look`. */
export async function until(look, timeoutMs = 30_000) {
  for (const endMs = performance.now() + timeoutMs; performance.now() < endMs; ) {
    const startMs = performance.now();
    const value = look();
    if (value) return value;
    await sleep(Math.min(PAUSE.mostMs, PAUSE.leastMs + PAUSE.looks * (performance.now() - startMs)));
  }
  throw new Error(`it never came about that ${look}`);
}
