import { Allowance } from '../app/runtime/allowance.js';
import type { Problem } from '../base/problem.js';

const BURST = 20;
const COST_MS = 3000;
/** So that nobody can fill the queue alone. */
const MAX_RUNNING = 3;
const MAX_RUNNING_IN_ALL = 400;

/** Who may start another command now. */
export class Cooldowns {
  private readonly allowance: Allowance;
  /** A user's id for each command that is running. */
  private readonly running: string[] = [];

  constructor(now?: () => number) {
    this.allowance = new Allowance(BURST, COST_MS, now);
  }

  /** Why not, or else nothing: then the command counts as running until `leave`. */
  enter(userId: string): Problem | undefined {
    if (this.running.filter((id) => id === userId).length >= MAX_RUNNING) return { kind: 'stillWorking' };
    if (this.running.length >= MAX_RUNNING_IN_ALL) return { kind: 'botBusy' };
    const waitMs = this.allowance.spend(userId);
    if (waitMs > 0) return { kind: 'cooldown', waitMs };
    this.running.push(userId);
    return undefined;
  }

  leave(userId: string): void {
    this.running.splice(this.running.indexOf(userId), 1);
  }
}
