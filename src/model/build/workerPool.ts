import { setFlagsFromString } from 'node:v8';
import type { Piscina } from 'piscina';
import { packagePath } from '../../base/package.js';
import { threadPool } from '../../base/threadPool.js';
import { range } from '../../stats/group.js';
import type { GameTable } from '../corpus/table.js';
import { BuildWorker } from './buildWorker.js';
import type { BuildTaskName, Runner, Scope } from './tasks.js';

type Result<Method extends keyof BuildWorker> = Promise<Awaited<ReturnType<BuildWorker[Method]>>>;

/** A worker, in this thread or in one of its own. Calls are answered in order. */
export interface PooledWorker {
  /** Calls that have yet to be answered. */
  readonly backlog: number;
  call<Method extends keyof BuildWorker>(
    method: Method,
    ...given: Parameters<BuildWorker[Method]>
  ): Result<Method>;
  dismiss(): Promise<unknown>;
}

function inThisThread(): PooledWorker {
  const worker = new BuildWorker();
  return {
    backlog: 0,
    call: async (method, ...given) => Reflect.apply(worker[method], worker, given),
    dismiss: async () => {},
  };
}

/** Large enough for a batch's games to die young while they wait for the corpus's answer. */
const YOUNG_GENERATION_MB = 96;

/** A pool of one, since a worker remembers what it has been given. */
async function inOwnThread(): Promise<PooledWorker> {
  const pool: Piscina = threadPool({
    filename: packagePath('dist', 'src', 'model', 'build', 'thread.js'),
    name: 'call',
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
  let backlog = 0;
  const worker: PooledWorker = {
    get backlog(): number {
      return backlog;
    },
    call(method, ...given) {
      backlog++;
      return pool.run([method, given]).finally(() => backlog--);
    },
    dismiss: () => pool.destroy(),
  };
  // Calls keep their order only once the thread has loaded its module.
  await worker.call('handOverClocks');
  return worker;
}

/** One worker is this thread itself. */
export async function withWorkerPool<T>(
  workers: number,
  work: (workerPool: readonly PooledWorker[]) => Promise<T>,
): Promise<T> {
  // The workers fill the cores, so helpers for the collector would only wait for each other: 5% faster.
  if (workers > 1) setFlagsFromString('--no-parallel-scavenge');
  const workerPool = workers === 1 ? [inThisThread()] : await Promise.all(range(workers).map(inOwnThread));
  try {
    return await work(workerPool);
  } finally {
    await Promise.all(workerPool.map((worker) => worker.dismiss()));
  }
}

/** Tasks go to whichever worker is free, in the order in which they are asked for. */
export async function runnerOver(
  workerPool: readonly PooledWorker[],
  table: GameTable,
  onDone: () => void,
): Promise<Runner> {
  await Promise.all(workerPool.map((worker) => worker.call('useTable', table)));
  const idle = [...workerPool];
  const queue: ((worker: PooledWorker) => void)[] = [];
  const run = async (name: BuildTaskName, scope: Scope, ...given: unknown[]): Promise<unknown> => {
    const worker = idle.pop() ?? (await new Promise<PooledWorker>((resolve) => queue.push(resolve)));
    const result = await worker.call('run', name, scope, given);
    (queue.shift() ?? ((free: PooledWorker) => idle.push(free)))(worker);
    onDone();
    return result;
  };
  return run as Runner;
}
