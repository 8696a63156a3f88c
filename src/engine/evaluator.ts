import { setImmediate as afterCallbacks } from 'node:timers/promises';
import { Failure } from '../base/problem.js';
import { RequestQueue, type Ticket } from '../base/queue.js';
import type { Board, PositionKey } from '../chess/board.js';
import { JUDGING_DEPTH, type PositionEval } from '../chess/evaluation.js';
import type { EvalStore } from './store.js';
import type { Engine } from './uci.js';

interface EvalRequest extends Ticket {
  readonly depth: number;
  /** No search is begun after this long. */
  readonly budgetMs?: number;
}

/** After a failure, so that one asker waits out the time-out and not each in turn. */
const REST_MS = 5 * 60_000;

/**
 * The process's one engine, and all that it has found. Each asker has one search in the queue at a time,
 * so the queue can share out the engine's time after every position.
 */
export class Evaluator {
  private readonly queue: RequestQueue = new RequestQueue();
  private restUntilMs: number = 0;

  constructor(
    private readonly engine: Engine | undefined,
    private readonly store: EvalStore,
    private readonly onFailure: (failure: Failure) => void,
  ) {}

  get state(): 'absent' | 'failed' | 'ready' {
    if (!this.engine) return 'absent';
    return performance.now() < this.restUntilMs ? 'failed' : 'ready';
  }

  /** How many askers are waiting for a turn. */
  get waiting(): number {
    return this.queue.length;
  }

  stored(position: PositionKey, depth: number): PositionEval | undefined {
    return this.store.get(position, depth);
  }

  /** Those that `evaluate` would search now. */
  lacking(boards: readonly Board[], depth: number): Board[] {
    if (this.state !== 'ready') return [];
    const found = boards.map((board) => this.stored(board.key(), depth));
    if (depth < JUDGING_DEPTH) return boards.filter((_, i) => !found[i]);
    // A move is judged by two evals of one engine, so a host's change of engine has them made again.
    const engines = [...new Set(found.flatMap((each) => each?.engine ?? []))];
    const present = this.engine?.name ?? (engines.length === 1 ? engines[0] : '');
    return boards.filter((_, i) => found[i]?.engine !== present);
  }

  /** In order, and each position once for everybody. What the engine fails on stays without an eval. */
  async evaluate(boards: Iterable<Board>, request: EvalRequest): Promise<void> {
    const endMs = performance.now() + (request.budgetMs ?? Number.POSITIVE_INFINITY);
    for (const board of boards) {
      if (performance.now() > endMs || this.state !== 'ready') return;
      request.signal?.throwIfAborted();
      // A long run of known positions waits for nothing, and would hold the event loop.
      if (this.isKnown(board, request.depth)) await afterCallbacks();
      else await this.queue.run(request, () => this.search(board, request));
    }
  }

  close(): void {
    this.engine?.close();
  }

  private isKnown(board: Board, depth: number): boolean {
    const known = this.stored(board.key(), depth);
    return known !== undefined && (depth < JUDGING_DEPTH || known.engine === this.engine?.name);
  }

  private async search(board: Board, { depth, signal }: EvalRequest): Promise<void> {
    const { engine } = this;
    if (!engine || this.state !== 'ready' || this.isKnown(board, depth)) return;
    const found = await engine.search(board, depth, depth >= JUDGING_DEPTH).catch((error: unknown) => {
      if (!(error instanceof Failure)) throw error;
      this.restUntilMs = performance.now() + REST_MS;
      this.onFailure(error);
    });
    signal?.throwIfAborted();
    if (found) this.store.set(board.key(), found);
  }
}
