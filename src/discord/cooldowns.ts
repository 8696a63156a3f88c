import type { Problem } from '../base/problem.js';

const BURST = 20;
const COST_MS = 3000;
/** Of one use. */
const LIGHT_SHARE = 1 / 6;
/** So that nobody can fill the queue alone. */
const MAX_RUNNING = 3;
const MAX_RUNNING_IN_ALL = 400;

/** For each user, a burst of uses and then one every `costMs`. */
class Allowance {
  /** When each user's allowance will be whole again. */
  private readonly restoredAt: Map<string, number> = new Map();

  constructor(
    private readonly burst: number,
    private readonly costMs: number,
    private readonly now: () => number = () => performance.now(),
  ) {}

  /** Spends that many uses and returns 0, or else returns how long the user must wait. */
  spend(userId: string, uses: number): number {
    const nowMs = this.now();
    for (const [id, atMs] of this.restoredAt) if (atMs <= nowMs) this.restoredAt.delete(id);
    const restoredAtMs = this.restoredAt.get(userId) ?? nowMs;
    const waitMs = restoredAtMs - nowMs - (this.burst - uses) * this.costMs;
    if (waitMs <= 0) this.restoredAt.set(userId, restoredAtMs + uses * this.costMs);
    return Math.max(0, waitMs);
  }
}

/** Who may start another command now. */
export class Cooldowns {
  private readonly allowance: Allowance;
  /** A user's id for each command that is running. */
  private readonly running: string[] = [];

  constructor(now?: () => number) {
    this.allowance = new Allowance(BURST, COST_MS, now);
  }

  /** Why not, or else nothing: then the command counts as running until `leave`. */
  enter(userId: string, isLight: boolean = false): Problem | undefined {
    if (this.running.filter((id) => id === userId).length >= MAX_RUNNING) return { kind: 'stillWorking' };
    if (this.running.length >= MAX_RUNNING_IN_ALL) return { kind: 'botBusy' };
    const waitMs = this.allowance.spend(userId, isLight ? LIGHT_SHARE : 1);
    if (waitMs > 0) return { kind: 'cooldown', waitMs };
    this.running.push(userId);
    return undefined;
  }

  leave(userId: string): void {
    this.running.splice(this.running.indexOf(userId), 1);
  }
}
