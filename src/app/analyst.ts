import { saveEvals, storedEvals } from '../../db/evaluations.js';
import type { Database } from '../../db/open.js';
import type { EngineState, Sample } from '../coach/sample.js';
import { Engine } from '../engine/uci.js';
import type { Game } from '../games/game.js';
import { isFailure } from '../problem.js';
import { RequestQueue } from '../sites/queue.js';

/** Sigman et al.'s depth. */
const DEPTH = 8;
const BUDGET_MS = 20_000;

/** Gives games evals, from the database if there is one, and else from the process's one engine. */
export class Analyst {
  private readonly engine: Engine | undefined;
  private readonly queue: RequestQueue = new RequestQueue();
  private readonly fresh: WeakMap<Game, number[]> = new WeakMap();
  private isBroken: boolean = false;

  constructor(
    enginePath: string | undefined,
    private readonly db?: Database,
    private readonly budgetMs: number = BUDGET_MS,
  ) {
    this.engine = enginePath === undefined ? undefined : new Engine(enginePath);
  }

  get state(): EngineState {
    return this.engine && !this.isBroken ? undefined : 'absent';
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
    return this.engine !== undefined && games.some((game) => !this.withEvals(game).evals);
  }

  /** In order, until the time budget is spent. Callers take turns by the game, and none is evaluated twice. */
  async analyse(games: readonly Game[]): Promise<void> {
    const deadline = performance.now() + this.budgetMs;
    try {
      for (const game of games) {
        if (performance.now() > deadline) break;
        await this.queue.run({ priority: 'command' }, () => this.evaluate(game));
      }
      this.isBroken = false;
    } catch (error) {
      // A report is worth sending without its blunders.
      if (!isFailure(error, 'engineFailed')) throw error;
      this.isBroken = true;
    }
  }

  close(): void {
    this.engine?.close();
  }

  private async evaluate(game: Game): Promise<void> {
    if (!this.engine || this.withEvals(game).evals) return;
    const evals: number[] = [];
    for (let plies = 1; plies <= game.moves.length; plies++) {
      evals.push(await this.engine.evaluate(game.moves.slice(0, plies), DEPTH, plies === 1));
    }
    this.fresh.set(game, evals);
    if (this.db && !game.isUploaded) saveEvals(this.db, game, evals);
  }
}
