import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, SendableChannels } from 'discord.js';
import { Failure } from '../../base/problem.js';

/** Discord allows about five posts or edits in five seconds, in one channel. */
const GAP_MS = 1100;

type Write = (channel: SendableChannels) => Promise<unknown>;

/** The bot's posts and edits in channels: in each, one at a time with a gap between them. */
export class ChannelQueue {
  /** By channel, the end of its last gap. */
  private readonly free: Map<string, Promise<unknown>> = new Map();
  private readonly waiting: Map<string, { write: Write; readonly done: Promise<unknown> }> = new Map();

  constructor(private readonly client: Client) {}

  /** `write` makes one request. It takes the place of one with that key which is still waiting. */
  add(channelId: string, key: string, write: Write): Promise<unknown> {
    const earlier = this.waiting.get(key);
    if (earlier) return Object.assign(earlier, { write }).done;
    const before = this.free.get(channelId) ?? Promise.resolve();
    const entry = { write, done: before.then((): Promise<unknown> => this.run(channelId, key, entry.write)) };
    const free: Promise<unknown> = Promise.allSettled([entry.done])
      .then(() => sleep(GAP_MS, undefined, { ref: false }))
      .then(() => this.free.get(channelId) === free && this.free.delete(channelId));
    this.waiting.set(key, entry);
    this.free.set(channelId, free);
    return entry.done;
  }

  private async run(channelId: string, key: string, write: Write): Promise<unknown> {
    this.waiting.delete(key);
    const channel = await this.client.channels.fetch(channelId);
    if (!channel?.isSendable()) throw new Failure({ kind: 'serverOnly' });
    return write(channel);
  }
}
