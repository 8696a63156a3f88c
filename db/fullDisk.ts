import { problemOf } from '../src/base/problem.js';

/** For a write that a reply can do without. */
export function unlessDiskIsFull(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (problemOf(error)?.kind !== 'diskFull') throw error;
  }
}
