import { setTimeout as sleep } from 'node:timers/promises';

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

/** Runs one request at a time, commands first, and none during a pause. */
export class RequestQueue {
  private readonly waiting: Set<Waiter> = new Set();
  private isBusy: boolean = false;
  private resumeAtMs: number = 0;

  constructor(private readonly maxCommands: number = Number.POSITIVE_INFINITY) {}

  get length(): number {
    return this.waiting.size;
  }

  /** Rejects with `QueueFull` if too many commands are waiting. */
  async run<T>(ticket: Ticket, request: () => Promise<T>): Promise<T> {
    ticket.signal?.throwIfAborted();
    if (ticket.priority === 'command' && this.commands().length >= this.maxCommands) throw new QueueFull();
    await this.turnOf(ticket);
    try {
      return await request();
    } finally {
      void this.startNext();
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
      if (!this.isBusy) void this.startNext();
      this.announcePlaces();
    });
  }

  private commands(): Waiter[] {
    return [...this.waiting].filter(({ ticket }) => ticket.priority === 'command');
  }

  private announcePlaces(): void {
    for (const [i, { ticket }] of this.commands().entries()) ticket.onPlace?.(i + 1);
  }

  private async startNext(): Promise<void> {
    this.isBusy = true;
    while (this.waiting.size > 0 && performance.now() < this.resumeAtMs)
      await sleep(this.resumeAtMs - performance.now());
    const next = this.commands().at(0) ?? [...this.waiting].at(0);
    this.isBusy = next !== undefined;
    if (!next) return;
    this.waiting.delete(next);
    next.start();
    this.announcePlaces();
  }
}
