import { destination, type Logger, pino } from 'pino';
import { errorCode } from '../../base/problem.js';

/** What a use case may tell the host. */
export interface Log {
  warn(facts: object, message: string): void;
}

/** What is held back while the log cannot be written. Later lines are dropped. */
const MAX_BACKLOG_BYTES = 1_000_000;

/** A Discord error also carries its request, with the interaction's token and whole pictures in it. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const cause = error.cause === undefined ? undefined : describeError(error.cause);
  return { message: error.message, code: errorCode(error), stack: error.stack, cause };
}

/** JSON lines on standard error. The secrets are struck out, whichever library's message carries them. */
export function createLog(level: string, secrets: readonly (string | undefined)[]): Logger {
  const spellings = secrets.flatMap((secret) => (secret ? JSON.stringify(secret).slice(1, -1) : []));
  const streamWrite = (entry: string): string =>
    spellings.reduce((text, secret) => text.replaceAll(secret, '[secret]'), entry);
  return pino(
    { level, base: undefined, serializers: { err: describeError }, hooks: { streamWrite } },
    // A full disk must not stop the bot.
    destination({ fd: 2, sync: true, maxLength: MAX_BACKLOG_BYTES }).on('error', () => {}),
  );
}
