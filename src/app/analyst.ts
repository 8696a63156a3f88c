import { saveEvals, storedEvals } from '../../db/evaluations.js';
import type { Database } from '../../db/open.js';
import type { EngineState, Sample } from '../coach/sample.js';
import { Engine } from '../engine/uci.js';
import type { Game } from '../games/game.js';
import { isFailure } from '../problem.js';
import { RequestQueue } from '../queue.js';
import type { Log } from './log.js';
import { unlessDiskIsFull } from './storage.js';

/** Sigman et al.'s depth. */
const DEPTH = 8;
const BUDGET_MS = 20_000;
/** After a failure, so that one asker waits out the time-out and not each in turn. */
const REST_MS = 5 * 60_000;

/** What a use case needs to have games analysed. */
export interface Analysis {
  readonly analyst: Analyst;
  readonly signal?: AbortSignal;
}

/** Gives games evals, from the database if there is one, and else from the process's one engine. */
export class Analyst {
  private readonly engine: Engine | undefined;
  private readonly queue: RequestQueue = new RequestQueue();
  private readonly fresh: WeakMap<Game, number[]> = new WeakMap();
  private restUntilMs: number = 0;

  constructor(
    enginePath: string | undefined,
    private readonly log: Log,
    private readonly db?: Database,
    private readonly budgetMs: number = BUDGET_MS,
  ) {
    this.engine = enginePath === undefined ? undefined : new Engine(enginePath);
  }

  get state(): EngineState {
    if (!this.engine) return 'absent';
    return performance.now() < this.restUntilMs ? 'failed' : undefined;
  }

  withEvals<T extends Game>(game: T): T {
    const evals =
      game.evals ??
      this.fresh.get(game) ??
      (this.db && !game.isUploaded ? storedEvals(this.db, game) : undefined);
    return evals === game.evals ? game : { ...game, evals };
  }

  sampleWithEvals(sample: Sample, engine: EngineState = this.state): Sample {
    return {
      ...sample,
      engine,
      played: sample.played.map((played) => ({ ...played, game: this.withEvals(played.game) })),
    };
  }

  hasWork(games: readonly Game[]): boolean {
    return this.state === undefined && games.some((game) => !this.withEvals(game).evals);
  }

  /** In order, until the time budget is spent. Callers take turns by the game, and none is evaluated twice. */
  async analyse(games: readonly Game[], signal?: AbortSignal): Promise<void> {
    const endMs = performance.now() + this.budgetMs;
    try {
      for (const game of games) {
        if (performance.now() > endMs) break;
        await this.queue.run({ priority: 'command', signal }, () => this.evaluate(game, signal));
      }
    } catch (error) {
      // A report is worth sending without its blunders.
      if (!isFailure(error, 'engineFailed', 'pastDeadline')) throw error;
    }
  }

  close(): void {
    this.engine?.close();
  }

  private async evaluate(game: Game, signal: AbortSignal | undefined): Promise<void> {
    const { engine, db } = this;
    if (!engine || !this.hasWork([game])) return;
    const evals: number[] = [];
    for (let plies = 1; plies <= game.moves.length; plies++) {
      const search = engine.evaluate(game.moves.slice(0, plies), DEPTH, plies === 1);
      evals.push(await search.catch((error: unknown) => this.rest(error)));
      signal?.throwIfAborted();
    }
    this.fresh.set(game, evals);
    if (db && !game.isUploaded) unlessDiskIsFull(() => saveEvals(db, game, evals));
  }

  private rest(error: unknown): never {
    this.restUntilMs = performance.now() + REST_MS;
    this.log.warn({ err: error }, 'the engine does not answer, and is left alone for five minutes');
    throw error;
  }
}
