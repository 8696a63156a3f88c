import { nextNotice, stopMessages, tellChannelInstead } from '../app/class/notices.js';
import type { Notice } from '../coach/club/class/notice.js';
import type { Homework } from '../coach/training/homework.js';
import { inDirectTurn, sendDirect } from '../discord/directMessage.js';
import { toMessage } from '../discord/message.js';
import { channelNotice, directNotice } from '../view/replies/ownHomework.js';
import type { Bot } from './schedule.js';

async function send({ client, services, log }: Bot, notice: Notice, homework: Homework): Promise<void> {
  const { userId, channelId, isReminder } = notice;
  if (userId === undefined) {
    const channel = channelId === undefined ? null : await client.channels.fetch(channelId);
    if (!channel?.isSendable()) return;
    const message = await toMessage(channelNotice(homework, isReminder));
    // The nonce keeps discord.js's own retries from doubling it.
    await channel.send({ ...message, nonce: `h${homework.id}-${Number(isReminder)}`, enforceNonce: true });
    return;
  }
  const message = await toMessage(directNotice(homework, isReminder), userId);
  const delivery = await inDirectTurn({ priority: 'background', owner: userId }, () =>
    sendDirect(client, log, userId, message),
  );
  if (delivery === 'closed') stopMessages(services, userId);
  if (delivery !== 'sent') tellChannelInstead(services, notice);
}

export async function sendHomeworkNotices(bot: Bot, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const next = nextNotice(bot.services);
    if (!next) return;
    await send(bot, next.notice, next.homework).catch((error: unknown) =>
      bot.log.warn({ err: error }, 'a notice of homework was not sent'),
    );
  }
}
