import { setImmediate as afterCallbacks, setTimeout as sleep } from 'node:timers/promises';

/** Divides time evenly between those who want it at once. */
class Shares<Party> {
  /** How much more than an even share each has had. Below zero, they are owed time. */
  private readonly excessMs: Map<Party, number> = new Map();

  excessOf(party: Party): number {
    return this.excessMs.get(party) ?? 0;
  }

  /** `party` has had `ms`, while `others` waited. */
  charge(party: Party, ms: number, others: Iterable<Party>): void {
    const present = new Set([party, ...others]);
    for (const each of new Set([...present, ...this.excessMs.keys()])) {
      const excessMs = this.excessOf(each) + (each === party ? ms : 0) - ms / present.size;
      // Nobody saves up time by staying away.
      if (present.has(each) || excessMs > 0) this.excessMs.set(each, excessMs);
      else this.excessMs.delete(each);
    }
  }

  clear(): void {
    this.excessMs.clear();
  }
}

/** Someone is waiting for a `command`; nobody is for a `background` request. */
export type Priority = 'command' | 'background';

/** A claim on the queue. */
export interface Ticket {
  /** Read at every turn, so it may change while the ticket waits. */
  readonly priority: Priority;
  /** The member whose share it uses, also read at every turn. Tickets without one have one share between them. */
  readonly owner?: string;
  /** While it waits; 1 is next. */
  readonly onPlace?: (place: number) => void;
  /** Gives up the place. */
  readonly signal?: AbortSignal;
}

export class QueueFull extends Error {}

interface Waiter {
  readonly ticket: Ticket;
  readonly start: () => void;
}

/** Of the time in which both kinds wait. */
const BACKGROUND_SHARE = 0.2;
/** Background work goes once it is owed this much, so that a few quick commands never wait for it. */
const BACKGROUND_DUE_MS = 500;

/**
 * Runs one request at a time in each of its slots, and none during a pause. Commands get most of the time and background work
 * the rest, and each part is divided evenly between members. It is time that is shared and not requests,
 * since one request can take a hundred times as long as another.
 */
export class RequestQueue {
  private readonly waiting: Set<Waiter> = new Set();
  private readonly shares: Readonly<Record<Priority, Shares<Ticket['owner']>>> = {
    command: new Shares(),
    background: new Shares(),
  };
  private owedToBackgroundMs: number = 0;
  private busySlots: number = 0;
  private resumeAtMs: number = 0;

  constructor(
    private readonly maxCommands: number = Number.POSITIVE_INFINITY,
    private readonly now: () => number = () => performance.now(),
    private readonly slots: number = 1,
  ) {}

  get length(): number {
    return this.waiting.size;
  }

  get hasCommandWaiting(): boolean {
    return this.waitersOf('command').length > 0;
  }

  /** Rejects with `QueueFull` if too many commands are waiting. */
  async run<T>(ticket: Ticket, request: () => Promise<T>): Promise<T> {
    ticket.signal?.throwIfAborted();
    if (ticket.priority === 'command' && this.waitersOf('command').length >= this.maxCommands)
      throw new QueueFull();
    await this.turnOf(ticket);
    const { priority, owner } = ticket;
    const startMs = this.now();
    try {
      return await request();
    } finally {
      this.charge({ priority, owner }, this.now() - startMs);
      void this.handOver();
    }
  }

  pause(ms: number): void {
    this.resumeAtMs = performance.now() + ms;
  }

  private turnOf(ticket: Ticket): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(waiter);
        this.announcePlaces();
        reject(ticket.signal?.reason);
      };
      const start = (): void => {
        ticket.signal?.removeEventListener('abort', leave);
        resolve();
      };
      const waiter = { ticket, start };
      ticket.signal?.addEventListener('abort', leave);
      this.waiting.add(waiter);
      if (this.busySlots < this.slots) {
        this.busySlots++;
        void this.startNext();
      }
      this.announcePlaces();
    });
  }

  private waitersOf(priority: Priority): Waiter[] {
    return [...this.waiting].filter(({ ticket }) => ticket.priority === priority);
  }

  /** Every member's first request before anybody's second, and first of all whoever has had least time. */
  private inOrder(priority: Priority): Waiter[] {
    const counts = new Map<Ticket['owner'], number>();
    return this.waitersOf(priority)
      .map((waiter) => {
        const { owner } = waiter.ticket;
        const earlier = counts.get(owner) ?? 0;
        counts.set(owner, earlier + 1);
        return { waiter, earlier, excessMs: this.shares[priority].excessOf(owner) };
      })
      .sort((a, b) => a.earlier - b.earlier || a.excessMs - b.excessMs)
      .map(({ waiter }) => waiter);
  }

  private charge({ priority, owner }: Ticket, ms: number): void {
    const alike = this.waitersOf(priority).map(({ ticket }) => ticket.owner);
    this.shares[priority].charge(owner, ms, alike);
    const isOtherKindWaiting = alike.length < this.waiting.size;
    if (isOtherKindWaiting)
      this.owedToBackgroundMs += BACKGROUND_SHARE * ms - (priority === 'background' ? ms : 0);
  }

  private announcePlaces(): void {
    for (const [i, { ticket }] of this.inOrder('command').entries()) ticket.onPlace?.(i + 1);
  }

  private async handOver(): Promise<void> {
    // Whoever has just been served may be owed more time, and needs a moment to ask again.
    if (this.waiting.size > 0) await afterCallbacks();
    await this.startNext();
  }

  private async startNext(): Promise<void> {
    while (this.waiting.size > 0 && performance.now() < this.resumeAtMs)
      await sleep(this.resumeAtMs - performance.now());
    const [command, background] = [this.inOrder('command').at(0), this.inOrder('background').at(0)];
    const next =
      this.owedToBackgroundMs >= BACKGROUND_DUE_MS ? (background ?? command) : (command ?? background);
    if (!next) return this.rest();
    this.waiting.delete(next);
    next.start();
    this.announcePlaces();
  }

  /** With nobody waiting, nobody is owed anything. */
  private rest(): void {
    this.busySlots--;
    this.owedToBackgroundMs = 0;
    for (const shares of Object.values(this.shares)) shares.clear();
  }
}
