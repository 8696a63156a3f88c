import { isDeepStrictEqual } from 'node:util';
import { type Client, DiscordAPIError, type SendableChannels } from 'discord.js';
import type { Logger } from 'pino';
import { untilCancelled } from '../../../db/open.js';
import { deleteRoom, markRoomShown, roomWithId, unfinishedRoomIds } from '../../../db/rooms.js';
import { judgeAhead, roomScreen, takeTurn } from '../../app/room/turns.js';
import type { Services } from '../../app/runtime/services.js';
import { isOpenForVotes, pageOf, type Room } from '../../coach/room/room.js';
import { hashText } from '../../stats/random.js';
import { roomReply } from '../../view/replies/room.js';
import type { Reply } from '../../view/reply.js';
import { toMessage } from '../message.js';
import { ChannelQueue } from './channelQueue.js';

const RETRY_MS = 15_000;
/** A turn that takes longer than this shows that voting has closed. */
const SLOW_TURN_MS = 1500;

/**
 * Moves each room on when it falls due, and keeps its message as the database has it. It writes to the channel with
 * the bot's own token, since an interaction's lasts only fifteen minutes.
 */
export class RoomKeeper {
  readonly channels: ChannelQueue;
  private readonly timers: Map<number, NodeJS.Timeout> = new Map();
  private readonly turning: Set<number> = new Set();
  private readonly judging: Set<number> = new Set();
  /** What each message shows below its text. */
  private readonly drawn: Map<number, Reply> = new Map();
  private isStopped: boolean = false;

  constructor(
    client: Client,
    private readonly services: Services,
    private readonly log: Logger,
  ) {
    this.channels = new ChannelQueue(client);
  }

  /** Takes up the rooms that the last run left. */
  resume(): void {
    for (const id of unfinishedRoomIds(this.services.db)) this.update(id);
  }

  stop(): void {
    this.isStopped = true;
    for (const timer of this.timers.values()) clearTimeout(timer);
  }

  /** Posts a new room. If that fails, the room is gone and the failure is the caller's. */
  async open(room: Room): Promise<void> {
    await this.show(room).catch((error: unknown) => {
      this.drop(room.id);
      throw error;
    });
    this.wakeIn(room.id, room.dueAtMs - Date.now());
  }

  /** To be called after any change. Any number of calls make one edit. */
  update(id: number): void {
    this.catchUp(id).catch((error: unknown) => this.recover(id, error));
  }

  private async catchUp(id: number): Promise<void> {
    if (this.isStopped || this.turning.has(id)) return;
    const room = roomWithId(this.services.db, id);
    if (!room) return void this.drawn.delete(id);
    const waitMs = room.dueAtMs - Date.now();
    if (!room.isOver && waitMs <= 0) return this.turn(room);
    if (!room.isOver) this.wakeIn(id, waitMs);
    await this.show(room);
  }

  private async turn(room: Room): Promise<void> {
    const { id } = room;
    const slow = setTimeout(() => this.show(room).catch(() => {}), SLOW_TURN_MS);
    this.turning.add(id);
    try {
      await this.work(id, (services) => takeTurn(services, room));
    } finally {
      clearTimeout(slow);
      this.turning.delete(id);
    }
    return this.catchUp(id);
  }

  private wakeIn(id: number, ms: number): void {
    clearTimeout(this.timers.get(id));
    const wake = (): void => {
      this.timers.delete(id);
      this.update(id);
    };
    this.timers.set(id, setTimeout(wake, ms).unref());
  }

  /** A room has its own share of the engine, and no member's `/unlink` cancels its work. */
  private work<T>(id: number, work: (services: Services) => Promise<T>): Promise<T> {
    const { services } = this;
    return services.work.run(undefined, (signal) =>
      work({ ...services, db: untilCancelled(services.db, signal), owner: `room ${id}`, signal }),
    );
  }

  private show({ id, channelId }: Room): Promise<unknown> {
    return this.channels.add(channelId, `room ${id}`, (channel) =>
      this.work(id, (services) => this.write(services, channel, id)),
    );
  }

  private async write(services: Services, channel: SendableChannels, id: number): Promise<void> {
    const room = roomWithId(services.db, id);
    if (!room) return;
    const { text, ...below } = roomReply(await roomScreen(services, room));
    const [page, last] = [pageOf(room.activity), room.message];
    if (last?.page !== page) {
      // After a crash at this point, the nonce keeps Discord from showing the post twice.
      const nonce = `${id}-${page}-${hashText(channel.id)}`;
      const posted = await channel.send({
        ...(await toMessage({ text, ...below })),
        nonce,
        enforceNonce: true,
      });
      markRoomShown(services.db, room, { id: posted.id, page });
      if (last) this.removeButtons(channel.id, last.id);
    } else {
      // A new count of votes needs no new picture.
      const edit = isDeepStrictEqual(below, this.drawn.get(id))
        ? { content: (await toMessage({ text })).content }
        : { ...(await toMessage({ text, ...below })), attachments: [] };
      await channel.messages.edit(last.id, edit);
      markRoomShown(services.db, room, last);
    }
    if (room.isOver) this.drawn.delete(id);
    else this.drawn.set(id, below);
    if (isOpenForVotes(room, Date.now())) this.judgeAhead(room);
  }

  /** If this fails, they only do nothing. */
  private removeButtons(channelId: string, messageId: string): void {
    this.channels
      .add(channelId, messageId, (channel) => channel.messages.edit(messageId, { components: [] }))
      .catch((error: unknown) => this.log.debug({ err: error }, 'old buttons were not removed'));
  }

  private judgeAhead(room: Room): void {
    if (this.judging.has(room.id)) return;
    this.judging.add(room.id);
    this.work(room.id, (services) => judgeAhead(services, room))
      .catch((error: unknown) => this.log.debug({ err: error }, 'a search ahead failed'))
      .finally(() => this.judging.delete(room.id));
  }

  private drop(id: number): void {
    this.drawn.delete(id);
    deleteRoom(this.services.db, id);
  }

  /** A refusal means that the message, the channel or a permission is gone. Asking again could get the bot blocked. */
  private recover(id: number, error: unknown): void {
    if (this.isStopped) return;
    this.log.warn({ err: error, room: id }, 'a room was not updated');
    if (error instanceof DiscordAPIError) this.drop(id);
    else this.wakeIn(id, RETRY_MS);
  }
}
