import { untilAborted, withTimeLimit } from '../base/abort.js';
import { Failure } from '../base/problem.js';

/** Discord takes edits for fifteen minutes. */
const DEADLINE_MS = 12 * 60_000;
/** After the deadline, for a reply from what is at hand. */
const LAST_REPLY_MS = 2 * 60_000;

/** `work` gets the signal that ends all of its waiting. Work that ignores it is given up a little later. */
export function withDeadline<T>(
  cancelled: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const reason = new Failure({ kind: 'pastDeadline' });
  return withTimeLimit({ ms: DEADLINE_MS + LAST_REPLY_MS, reason, outer: cancelled }, (givenUp) =>
    untilAborted(withTimeLimit({ ms: DEADLINE_MS, reason, outer: givenUp }, work), givenUp),
  );
}
