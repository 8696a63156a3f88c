import { setTimeout as sleep } from 'node:timers/promises';

/** Someone is waiting for a `command`; nobody is for a `background` request. */
export type Priority = 'command' | 'background';

/** A claim on the queue. Its priority rises if somebody starts to wait for the same thing. */
export interface Ticket {
  priority: Priority;
  /** While it waits; 1 is next. */
  readonly onPlace?: (place: number) => void;
}

export interface QueueLimits {
  readonly commands: number;
  readonly waitMs: number;
}

export class QueueFull extends Error {}

interface Waiter {
  readonly ticket: Ticket;
  readonly sinceMs: number;
  readonly start: () => void;
  readonly refuse: (error: QueueFull) => void;
}

const UNLIMITED: QueueLimits = { commands: Number.POSITIVE_INFINITY, waitMs: Number.POSITIVE_INFINITY };

/** Runs one request at a time, commands first, and none during a pause. */
export class RequestQueue {
  private waiting: Waiter[] = [];
  private isBusy: boolean = false;
  private resumeAtMs: number = 0;

  constructor(private readonly limits: QueueLimits = UNLIMITED) {}

  get length(): number {
    return this.waiting.length;
  }

  /** Rejects with `QueueFull` if too many commands are waiting, or this one has waited too long. */
  async run<T>(ticket: Ticket, request: () => Promise<T>): Promise<T> {
    if (ticket.priority === 'command' && this.commands().length >= this.limits.commands)
      throw new QueueFull();
    await new Promise<void>((start, refuse) => {
      this.waiting.push({ ticket, sinceMs: performance.now(), start, refuse });
      if (!this.isBusy) void this.startNext();
      this.announcePlaces();
    });
    try {
      return await request();
    } finally {
      void this.startNext();
    }
  }

  pause(ms: number): void {
    this.resumeAtMs = performance.now() + ms;
  }

  private commands(): Waiter[] {
    return this.waiting.filter(({ ticket }) => ticket.priority === 'command');
  }

  private announcePlaces(): void {
    for (const [i, { ticket }] of this.commands().entries()) ticket.onPlace?.(i + 1);
  }

  private async startNext(): Promise<void> {
    this.isBusy = true;
    while (this.waiting.length > 0 && performance.now() < this.resumeAtMs)
      await sleep(this.resumeAtMs - performance.now());
    const overdue = this.commands().filter(({ sinceMs }) => performance.now() - sinceMs > this.limits.waitMs);
    for (const { refuse } of overdue) refuse(new QueueFull());
    this.waiting = this.waiting.filter((waiter) => !overdue.includes(waiter));

    const next = this.commands().at(0) ?? this.waiting.at(0);
    this.waiting = this.waiting.filter((waiter) => waiter !== next);
    this.isBusy = next !== undefined;
    next?.start();
    this.announcePlaces();
  }
}
