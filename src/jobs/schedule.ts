import type { Client } from 'discord.js';
import { schedule } from 'node-cron';
import type { Logger } from 'pino';
import type { Services } from '../app/runtime/services.js';
import { waitAtMost } from '../base/abort.js';

export interface Bot {
  readonly client: Client<true>;
  readonly services: Services;
  readonly log: Logger;
}

/** Work that finds out for itself what is due, so that a missed tick is made up by the next. */
export interface Job {
  readonly name: string;
  /** In UTC. */
  readonly cron: string;
  readonly runsAtStart: boolean;
  /** For a job that itself keeps its runs from doing the same work. */
  readonly mayOverlap?: boolean;
  /** The signal is aborted when the bot stops. */
  readonly run: (signal: AbortSignal) => Promise<void>;
}

/** At shutdown, long enough for a post that is being sent to be recorded. */
const JOB_GRACE_MS = 3000;

/** Runs each job on its schedule, and not twice at once unless it may overlap. Returns the function that stops them. */
export function startJobs(jobs: readonly Job[], log: Logger): () => Promise<void> {
  const stopping = new AbortController();
  const running = new Map<Promise<unknown>, string>();
  const tasks = jobs.map(({ name, cron, runsAtStart, mayOverlap, run }) => {
    const tick = (): void => {
      if (!mayOverlap && [...running.values()].includes(name)) return;
      const done = run(stopping.signal).catch((error: unknown) => {
        if (!stopping.signal.aborted) log.error({ err: error, job: name }, 'a job failed');
      });
      running.set(done, name);
      void done.finally(() => running.delete(done));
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
    await waitAtMost(JOB_GRACE_MS, Promise.all(running.keys()));
  };
}
