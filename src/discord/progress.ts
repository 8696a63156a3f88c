import type { Line } from '../view/reply.js';

/** Quick replies show no progress at all, and slow ones stay far under Discord's rate limit. */
const EVERY_MS = 2000;

/** Sends the latest line now and then, one edit at a time. */
export class Progress {
  private unsent: Line | undefined;
  private sending: Promise<unknown> | undefined;
  private readonly timer: NodeJS.Timeout = setInterval(() => this.flush(), EVERY_MS);

  /** `send` must not reject. */
  constructor(private readonly send: (line: Line) => Promise<unknown>) {}

  show(line: Line): void {
    this.unsent = line;
  }

  /** Once this resolves, no late edit can overwrite the reply. */
  async stop(): Promise<void> {
    clearInterval(this.timer);
    await this.sending;
  }

  private flush(): void {
    if (this.sending || !this.unsent) return;
    this.sending = this.send(this.unsent).finally(() => {
      this.sending = undefined;
    });
    this.unsent = undefined;
  }
}
