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

/** A background search that has given way so often is let finish. */
const MOST_STOPS = 3;

/**
 * The process's engines, and all that they have found. Each asker has one search in the queue at a time,
 * so the queue can share out the engines' time after every position.
 */
export class Evaluator {
  private readonly queue: RequestQueue;
  /** The last that was used comes first, so the others start only when they are needed. */
  private readonly idle: Engine[];
  /** Those whose search gives way to somebody who is waiting. */
  private readonly stoppable: Set<Engine> = new Set();
  private restUntilMs: number = 0;

  constructor(
    private readonly engines: readonly Engine[],
    private readonly store: EvalStore,
    private readonly onFailure: (failure: Failure) => void,
  ) {
    this.queue = new RequestQueue(undefined, undefined, engines.length);
    this.idle = [...engines];
  }

  get state(): 'absent' | 'failed' | 'ready' {
    if (this.engines.length === 0) return 'absent';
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
    const present = this.engineName ?? (engines.length === 1 ? engines[0] : '');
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
      else await this.searchInTurn(board, request);
    }
  }

  close(): void {
    for (const engine of this.engines) engine.close();
  }

  private get engineName(): string | undefined {
    return this.engines.find(({ name }) => name)?.name;
  }

  private isKnown(board: Board, depth: number): boolean {
    const known = this.stored(board.key(), depth);
    return known !== undefined && (depth < JUDGING_DEPTH || known.engine === this.engineName);
  }

  private async searchInTurn(board: Board, request: EvalRequest): Promise<void> {
    if (request.priority === 'command') this.overtake();
    for (let stops = 0; ; stops++)
      if (await this.queue.run(request, () => this.search(board, request, stops < MOST_STOPS))) return;
  }

  private overtake(): void {
    const [engine] = this.stoppable;
    if (!engine || this.idle.length > 0) return;
    this.stoppable.delete(engine);
    engine.stop();
  }

  /** Returns false if it gave way. */
  private async search(board: Board, request: EvalRequest, mayStop: boolean): Promise<boolean> {
    const { depth, priority, signal } = request;
    if (this.state !== 'ready' || this.isKnown(board, depth)) return true;
    const [engine] = this.idle.splice(0, 1);
    // A turn that comes while a command waits is the share that background work is owed.
    const isStoppable =
      mayStop && priority === 'background' && depth >= JUDGING_DEPTH && !this.queue.hasCommandWaiting;
    if (isStoppable) this.stoppable.add(engine);
    const found = await engine
      .search(board, depth, depth >= JUDGING_DEPTH)
      .catch((error: unknown) => {
        if (!(error instanceof Failure)) throw error;
        this.restUntilMs = performance.now() + REST_MS;
        this.onFailure(error);
      })
      .finally(() => this.idle.unshift(engine));
    const wasStopped = isStoppable && !this.stoppable.delete(engine);
    signal?.throwIfAborted();
    if (found && !wasStopped) this.store.set(board.key(), found);
    return !wasStopped;
  }
}
