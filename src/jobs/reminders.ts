import { setTimeout as sleep } from 'node:timers/promises';
import { DiscordAPIError, RESTJSONErrorCodes } from 'discord.js';
import { wantedReminders } from '../../db/reminders.js';
import { onBehalfOf } from '../app/player/summary.js';
import { nextTurn } from '../app/runtime/eventLoop.js';
import { claimReminder, giveUpReminders, owedReminder } from '../app/training/reminders.js';
import { isTimeToRemind } from '../coach/week/reminders.js';
import { toMessage } from '../discord/message.js';
import { errorCode } from '../problem.js';
import { hashText } from '../stats/random.js';
import { drillsMessage, planMessage } from '../view/replies/reminders.js';
import type { Bot } from './bot.js';

/** Discord blocks a burst of direct messages. */
const REST_MS = 1000;

/** Returns whether the next one may be sent. */
async function remind({ client, services, log }: Bot, userId: string): Promise<boolean> {
  const reminder = await owedReminder(services, userId);
  if (!reminder) return true;
  const message = await toMessage(
    reminder.kind === 'plan' ? planMessage(reminder.week) : drillsMessage(reminder.due),
    userId,
  );
  const release = claimReminder(services, userId, reminder);
  if (!release) return true;
  try {
    // The nonce keeps discord.js's own retries from doubling it.
    await client.users.send(userId, {
      ...message,
      nonce: `${Date.now()}-${hashText(userId)}`,
      enforceNonce: true,
    });
  } catch (error) {
    if (!(error instanceof DiscordAPIError)) {
      log.warn({ cause: errorCode(error) }, 'a direct message may not have arrived, and is not sent again');
      return false;
    }
    release();
    if (error.code === RESTJSONErrorCodes.OpeningDirectMessagesTooFast) return false;
    giveUpReminders(services, userId);
  }
  await sleep(REST_MS);
  return true;
}

export async function sendReminders(bot: Bot, signal: AbortSignal): Promise<void> {
  for (const [userId, reminders] of wantedReminders(bot.services.db)) {
    if (signal.aborted) return;
    if (!isTimeToRemind(reminders, Date.now())) continue;
    await nextTurn();
    const mayGoOn = await onBehalfOf(bot.services, userId, (services) =>
      remind({ ...bot, services }, userId),
    ).catch((error: unknown) => bot.log.error({ err: error }, 'a reminder failed'));
    if (mayGoOn === false) return;
  }
}
