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

/** Runs each job on its schedule, never twice at once. Returns the function that stops them. */
export function startJobs(jobs: readonly Job[], log: Logger): () => void {
  const stopping = new AbortController();
  const tasks = jobs.map(({ name, cron, runsAtStart, run }) => {
    let isRunning = false;
    const tick = async (): Promise<void> => {
      if (isRunning) return;
      isRunning = true;
      await run(stopping.signal).catch((error: unknown) =>
        log.error({ err: error, job: name }, 'a job failed'),
      );
      isRunning = false;
    };
    if (runsAtStart) void tick();
    return schedule(cron, tick, { name, timezone: 'UTC' });
  });
  return (): void => {
    stopping.abort();
    for (const task of tasks) void task.destroy();
  };
}
