import type { Problem } from '../problem.js';

interface Usage {
  /** When the allowance will be whole again. */
  restoredAtMs: number;
  running: number;
}

/** A burst of twenty, and then one every three seconds. */
const BURST = 20;
const COST_MS = 3000;
/** So that nobody can fill the queue alone. */
const MAX_RUNNING = 3;
const MAX_RUNNING_IN_ALL = 400;

/** Who may start another command now. */
export class Cooldowns {
  private readonly users: Map<string, Usage> = new Map();
  private running: number = 0;

  constructor(private readonly now: () => number = () => performance.now()) {}

  /** Why not, or else nothing: then the command counts as running until `leave`. */
  enter(userId: string): Problem | undefined {
    const nowMs = this.now();
    for (const [id, { restoredAtMs, running }] of this.users)
      if (restoredAtMs <= nowMs && running === 0) this.users.delete(id);
    const usage = this.users.get(userId) ?? { restoredAtMs: nowMs, running: 0 };
    const waitMs = usage.restoredAtMs - nowMs - (BURST - 1) * COST_MS;
    if (waitMs > 0) return { kind: 'cooldown', seconds: Math.ceil(waitMs / 1000) };
    if (usage.running >= MAX_RUNNING) return { kind: 'stillWorking' };
    if (this.running >= MAX_RUNNING_IN_ALL) return { kind: 'botBusy' };
    this.users.set(userId, {
      restoredAtMs: Math.max(nowMs, usage.restoredAtMs) + COST_MS,
      running: usage.running + 1,
    });
    this.running++;
    return undefined;
  }

  leave(userId: string): void {
    const usage = this.users.get(userId);
    if (usage) usage.running--;
    this.running--;
  }
}
