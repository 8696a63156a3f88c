import { nextNotice, stopMessages, tellChannelInstead, wantsMessages } from '../app/class/notices.js';
import type { Notice } from '../coach/club/class/notice.js';
import type { Homework } from '../coach/training/homework.js';
import { type Delivery, inDirectTurn, sendDirect } from '../discord/directMessage.js';
import { toMessage } from '../discord/message.js';
import { channelNotice, directNotice } from '../view/replies/ownHomework.js';
import type { Bot } from './schedule.js';

async function sendToChannel(
  { client }: Bot,
  { channelId, isReminder }: Notice,
  homework: Homework,
): Promise<void> {
  const channel = channelId === undefined ? null : await client.channels.fetch(channelId);
  if (!channel?.isSendable()) return;
  const message = await toMessage(channelNotice(homework, isReminder));
  // The nonce keeps discord.js's own retries from doubling it.
  await channel.send({ ...message, nonce: `h${homework.id}-${Number(isReminder)}`, enforceNonce: true });
}

/** Nothing if they have stopped their messages while this one waited for its turn. */
async function sendToStudent(
  { client, services, log }: Bot,
  userId: string,
  { isReminder }: Notice,
  homework: Homework,
): Promise<Delivery | undefined> {
  const message = await toMessage(directNotice(homework, isReminder), userId);
  return inDirectTurn({ priority: 'background', owner: userId }, async () =>
    wantsMessages(services, homework.guildId, userId) ? sendDirect(client, log, userId, message) : undefined,
  );
}

export async function sendHomeworkNotices(bot: Bot, signal: AbortSignal): Promise<void> {
  const { services, log } = bot;
  // Once Discord has refused the bot itself, more direct messages could get it blocked.
  let isRefused = false;
  const send = async (notice: Notice, homework: Homework): Promise<void> => {
    const { userId } = notice;
    if (userId === undefined) return sendToChannel(bot, notice, homework);
    const delivery = isRefused ? 'refused' : await sendToStudent(bot, userId, notice, homework);
    isRefused = delivery === 'refused';
    if (delivery === 'closed') stopMessages(services, userId);
    if (delivery !== 'sent') tellChannelInstead(services, notice);
  };
  while (!signal.aborted) {
    const next = nextNotice(services);
    if (!next) return;
    await send(next.notice, next.homework).catch((error: unknown) =>
      log.warn({ err: error }, 'a notice of homework was not sent'),
    );
  }
}
