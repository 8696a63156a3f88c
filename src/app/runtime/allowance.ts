/** For each user, a burst of uses and then one every `costMs`. */
export class Allowance {
  /** When each user's allowance will be whole again. */
  private readonly restoredAt: Map<string, number> = new Map();

  constructor(
    private readonly burst: number,
    private readonly costMs: number,
    private readonly now: () => number = () => performance.now(),
  ) {}

  /** Spends one use and returns 0, or else returns how long the user must wait. */
  spend(userId: string): number {
    const nowMs = this.now();
    for (const [id, atMs] of this.restoredAt) if (atMs <= nowMs) this.restoredAt.delete(id);
    const restoredAtMs = this.restoredAt.get(userId) ?? nowMs;
    const waitMs = restoredAtMs - nowMs - (this.burst - 1) * this.costMs;
    if (waitMs <= 0) this.restoredAt.set(userId, restoredAtMs + this.costMs);
    return Math.max(0, waitMs);
  }
}
