import type { Reply, RichText } from '../view/reply.js';

/** Quick replies show no progress at all, and slow ones stay far under Discord's rate limit. */
const EVERY_MS = 2000;

/** What stands in the reply's place until it is ready, sent one edit at a time. */
export class ProgressDisplay {
  private unsent: RichText | undefined;
  private sending: Promise<unknown> = Promise.resolve();
  private waiting: number = 0;
  /** Progress must not replace a draft, nor anything the reply. */
  private stage: 'progress' | 'draft' | 'stopped' = 'progress';
  private readonly timer: NodeJS.Timeout = setInterval(() => {
    if (this.unsent && this.waiting === 0) this.enqueue({ text: this.unsent });
  }, EVERY_MS);

  /** `send` must not reject. */
  constructor(private readonly send: (reply: Reply) => Promise<unknown>) {}

  /** Only the latest text is sent, now and then. */
  show(text: RichText): void {
    if (this.stage === 'progress') this.unsent = text;
  }

  showNow(draft: Reply): void {
    if (this.stage === 'stopped') return;
    this.stage = 'draft';
    this.enqueue(draft);
  }

  private enqueue(reply: Reply): void {
    this.unsent = undefined;
    this.waiting++;
    this.sending = this.sending.then(() => this.send(reply)).finally(() => this.waiting--);
  }

  /** Once this resolves, no late edit can overwrite the reply. */
  async stop(): Promise<void> {
    this.stage = 'stopped';
    clearInterval(this.timer);
    await this.sending;
  }
}
