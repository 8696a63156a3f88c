import { type Client, DiscordAPIError, type MessageCreateOptions, RESTJSONErrorCodes } from 'discord.js';
import type { Log } from '../app/runtime/log.js';
import { errorCode } from '../base/problem.js';
import { RequestQueue, type Ticket } from '../base/queue.js';
import { hashText } from '../stats/random.js';

/**
 * `closed`: the member takes no messages from the bot. `refused`: nothing was sent, for a reason that is not
 * the member's, such as the bot's own quarantine. `unknown`: it may have arrived.
 */
export type Delivery = 'sent' | 'closed' | 'refused' | 'unknown';

const NO_SHARED_SERVER = 50_278;
const ABOUT_THE_MEMBER: readonly unknown[] = [
  RESTJSONErrorCodes.CannotSendMessagesToThisUser,
  NO_SHARED_SERVER,
];

/** Discord blocks a burst of direct messages, so the whole process has one queue for them. */
const queue = new RequestQueue();
const REST_MS = 1000;

/** Runs `send` when the next direct message may go. */
export function inDirectTurn<T>(
  { priority = 'command', owner, signal }: Partial<Ticket>,
  send: () => Promise<T>,
): Promise<T> {
  return queue.run({ priority, owner, signal }, send);
}

/** Call it within `inDirectTurn`. The host hears of whatever is not the member's doing. */
export async function sendDirect(
  client: Client,
  log: Log,
  userId: string,
  message: MessageCreateOptions,
): Promise<Delivery> {
  try {
    // The nonce keeps discord.js's own retries from doubling it.
    await client.users.send(userId, {
      ...message,
      nonce: `${Date.now()}-${hashText(userId)}`,
      enforceNonce: true,
    });
    return 'sent';
  } catch (error) {
    if (!(error instanceof DiscordAPIError)) {
      log.warn({ cause: errorCode(error) }, 'a direct message may not have arrived, and is not sent again');
      return 'unknown';
    }
    if (ABOUT_THE_MEMBER.includes(error.code)) return 'closed';
    log.warn({ code: error.code }, "Discord refused a direct message, and not for the member's settings");
    return 'refused';
  } finally {
    queue.pause(REST_MS);
  }
}
