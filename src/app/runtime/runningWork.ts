import { Failure, type Problem } from '../../base/problem.js';

/** The commands that are under way, so that they can be cancelled. */
export class RunningWork {
  private readonly owners: Map<AbortController, string | undefined> = new Map();

  /** Work without an owner is cancelled only when the bot stops. */
  async run<T>(owner: string | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    this.owners.set(controller, owner);
    try {
      return await work(controller.signal);
    } finally {
      this.owners.delete(controller);
    }
  }

  cancel(userId: string): void {
    for (const [controller, owner] of this.owners)
      if (owner === userId) controller.abort(new Failure({ kind: 'cancelled' }));
  }

  cancelAll(problem: Problem): void {
    for (const controller of this.owners.keys()) controller.abort(new Failure(problem));
  }
}
