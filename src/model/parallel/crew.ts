import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../package.js';
import { range } from '../../stats/group.js';
import type { GameTable } from '../corpus/table.js';
import type { Runner, Scope, TaskName } from '../tasks.js';
import { Hand } from './hand.js';

type Result<Method extends keyof Hand> = Promise<Awaited<ReturnType<Hand[Method]>>>;

/** A hand, in this thread or in one of its own. Calls are answered in order. */
export interface Member {
  /** Calls that have yet to be answered. */
  readonly backlog: number;
  call<Method extends keyof Hand>(method: Method, ...given: Parameters<Hand[Method]>): Result<Method>;
  dismiss(): Promise<unknown>;
}

function inThisThread(): Member {
  const hand = new Hand();
  return {
    backlog: 0,
    call: async (method, ...given) => Reflect.apply(hand[method], hand, given),
    dismiss: async () => {},
  };
}

/** Large enough for a batch's games to die young while they wait for the corpus's answer. */
const YOUNG_GENERATION_MB = 96;

function inOwnThread(): Member {
  const worker = new Worker(packagePath('dist', 'src', 'model', 'parallel', 'worker.js'), {
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
  const waiting: { resolve: (result: never) => void; reject: (error: unknown) => void }[] = [];
  let failure: unknown;
  worker.on('message', (result: unknown) => waiting.shift()?.resolve(result as never));
  worker.on('error', (error) => {
    failure = error;
    for (const { reject } of waiting.splice(0)) reject(error);
  });
  return {
    get backlog(): number {
      return waiting.length;
    },
    call: (method, ...given) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        waiting.push({ resolve, reject });
        worker.postMessage([method, given]);
      }),
    dismiss: () => worker.terminate(),
  };
}

/** One worker is this thread itself. */
export async function withCrew<T>(
  workers: number,
  work: (crew: readonly Member[]) => Promise<T>,
): Promise<T> {
  // The workers fill the cores, so helpers for the collector would only wait for each other: 5% faster.
  if (workers > 1) setFlagsFromString('--no-parallel-scavenge');
  const crew = workers === 1 ? [inThisThread()] : range(workers).map(inOwnThread);
  try {
    return await work(crew);
  } finally {
    await Promise.all(crew.map((member) => member.dismiss()));
  }
}

/** Tasks go to whichever member is free, in the order in which they are asked for. */
export async function runnerOver(
  crew: readonly Member[],
  table: GameTable,
  onDone: () => void,
): Promise<Runner> {
  await Promise.all(crew.map((member) => member.call('useTable', table)));
  const idle = [...crew];
  const queue: ((member: Member) => void)[] = [];
  const run = async (name: TaskName, scope: Scope, ...given: unknown[]): Promise<unknown> => {
    const member = idle.pop() ?? (await new Promise<Member>((resolve) => queue.push(resolve)));
    const result = await member.call('run', name, scope, given);
    (queue.shift() ?? ((free: Member) => idle.push(free)))(member);
    onDone();
    return result;
  };
  return run as Runner;
}
