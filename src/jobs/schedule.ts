import { setTimeout as sleep } from 'node:timers/promises';
import { schedule } from 'node-cron';
import type { Logger } from 'pino';

/** Work that finds out for itself what is due, so that a missed tick is made up by the next. */
export interface Job {
  readonly name: string;
  /** In UTC. */
  readonly cron: string;
  readonly runsAtStart: boolean;
  /** The signal is aborted when the bot stops. */
  readonly run: (signal: AbortSignal) => Promise<void>;
}

/** At shutdown, long enough for a post that is being sent to be recorded. */
const JOB_GRACE_MS = 3000;

/** Runs each job on its schedule, never twice at once. Returns the function that stops them. */
export function startJobs(jobs: readonly Job[], log: Logger): () => Promise<void> {
  const stopping = new AbortController();
  const running = new Map<string, Promise<unknown>>();
  const tasks = jobs.map(({ name, cron, runsAtStart, run }) => {
    const tick = (): void => {
      if (running.has(name)) return;
      const done = run(stopping.signal).catch((error: unknown) => {
        if (!stopping.signal.aborted) log.error({ err: error, job: name }, 'a job failed');
      });
      running.set(
        name,
        done.finally(() => running.delete(name)),
      );
    };
    if (runsAtStart) tick();
    // A tick that a busy second made node-cron miss is still run.
    const task = schedule(cron, tick, { name, timezone: 'UTC' });
    task.on('execution:missed', tick);
    return task;
  });
  return async (): Promise<void> => {
    stopping.abort();
    for (const task of tasks) void task.destroy();
    await Promise.race([Promise.all(running.values()), sleep(JOB_GRACE_MS)]);
  };
}
