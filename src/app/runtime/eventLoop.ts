import { setTimeout as sleep } from 'node:timers/promises';
import type { Steps } from '../../base/steps.js';

/** Long enough for waiting interactions to be read and acknowledged. */
const GAP_MS = 5;

let last: Promise<unknown> = Promise.resolve();

/**
 * Await this before a stretch of computing. Callers go one at a time with a gap between them, so that
 * a burst of reports never holds the event loop for longer than one of them.
 */
export function yieldToEventLoop(): Promise<unknown> {
  last = last.then(() => sleep(0)).then(() => sleep(GAP_MS));
  return last;
}

/** With fewer, background work would get too many of a burst's turns. */
const STARTS_A_ROUND = 4;

const lastStarts: Promise<unknown>[] = [];

/**
 * The same, before new work. Only a few pieces begin in each round of those under way, so that a burst of
 * reports does not hold everybody's games at once.
 */
export function turnToStart(): Promise<unknown> {
  const earlier = lastStarts.length < STARTS_A_ROUND ? undefined : lastStarts.shift();
  const turn = earlier?.then(yieldToEventLoop) ?? yieldToEventLoop();
  lastStarts.push(turn);
  return turn;
}

/** The longest that a long loop holds the event loop. */
const SLICE_MS = 40;

/** Await the returned function at each step of a long loop: it waits for a turn whenever a slice is used up. */
export function inSlices(): () => Promise<void> {
  let sliceEndMs = performance.now() + SLICE_MS;
  return async (): Promise<void> => {
    if (performance.now() < sliceEndMs) return;
    await yieldToEventLoop();
    sliceEndMs = performance.now() + SLICE_MS;
  };
}

/** Runs the steps a slice at a time. */
export async function inSteps<T>(steps: Steps<T>): Promise<T> {
  const pause = inSlices();
  for (let next = steps.next(); ; next = steps.next()) {
    if (next.done) return next.value;
    await pause();
  }
}
