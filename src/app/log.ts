import { destination, type Logger, pino } from 'pino';
import { errorCode } from '../problem.js';

/** A Discord error also carries its request, with the interaction's token and whole pictures in it. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const cause = error.cause === undefined ? undefined : describeError(error.cause);
  return { message: error.message, code: errorCode(error), stack: error.stack, cause };
}

/** JSON lines on standard error. */
export function createLog(): Logger {
  return pino({ base: undefined, serializers: { err: describeError } }, destination({ fd: 2, sync: true }));
}
