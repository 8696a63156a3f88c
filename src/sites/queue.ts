import { setTimeout as sleep } from 'node:timers/promises';

/** Someone is waiting for a `command`; nobody is for a `background` request. */
export type Priority = 'command' | 'background';

interface Waiter {
  readonly priority: Priority;
  readonly start: () => void;
}

/** Runs one request at a time, commands first, and none during a pause. */
export class RequestQueue {
  private readonly waiting: Waiter[] = [];
  private isBusy: boolean = false;
  private resumeAtMs: number = 0;

  /** Whether a new request would have to wait. */
  get isBlocked(): boolean {
    return this.isBusy || performance.now() < this.resumeAtMs;
  }

  async run<T>(priority: Priority, request: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      this.waiting.push({ priority, start });
      if (!this.isBusy) void this.startNext();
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

  private async startNext(): Promise<void> {
    this.isBusy = this.waiting.length > 0;
    if (!this.isBusy) return;
    while (performance.now() < this.resumeAtMs) await sleep(this.resumeAtMs - performance.now());
    const command = this.waiting.findIndex(({ priority }) => priority === 'command');
    this.waiting.splice(Math.max(0, command), 1)[0].start();
  }
}
