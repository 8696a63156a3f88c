import type { Piscina } from 'piscina';
import { type Database, isExclusive } from '../../../db/open.js';
import { packagePath } from '../../base/package.js';
import { errorCode, Failure } from '../../base/problem.js';
import { QueueFull, RequestQueue, type Ticket } from '../../base/queue.js';
import { threadPool } from '../../base/threadPool.js';
import type { BookTask, TaskInput, TaskName, TaskOutcome, TaskOutput } from './thread/worker.js';

/** Whose books a task is about. */
interface BookTicket extends Ticket {
  readonly owner: string;
}

const MAX_WAITING_IMPORTS = 10;
/** It outlasts the pauses of somebody who is editing. */
const IDLE_MS = 30_000;
const HEAP_MB = 200;

/** Does all work whose time grows with a book, one task at a time, in a thread that ends when it has none. */
export class BookThread {
  private readonly tasks: RequestQueue = new RequestQueue();
  private readonly imports: RequestQueue = new RequestQueue(MAX_WAITING_IMPORTS);
  private readonly pool: Piscina = threadPool({
    filename: packagePath('dist', 'src', 'app', 'book', 'thread', 'worker.js'),
    name: 'runTask',
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: IDLE_MS,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, maxYoungGenerationSizeMb: 16 },
  });

  constructor(private readonly db: Database) {}

  run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    ticket: BookTicket,
    nowMs: number = Date.now(),
  ): Promise<TaskOutput<Name>> {
    return this.tasks.run(ticket, () =>
      this.runNow({ name, input, userId: ticket.owner, nowMs }, ticket.signal),
    );
  }

  /** Files take this queue first, so that those that wait take no memory, and an edit waits for one at most. */
  async inImportTurn<T>(ticket: BookTicket, work: () => Promise<T>): Promise<T> {
    try {
      return await this.imports.run(ticket, work);
    } catch (error) {
      throw error instanceof QueueFull ? new Failure({ kind: 'uploadsBusy' }) : error;
    }
  }

  /** A thread that is ended inside SQLite can take the process with it, so the present task may finish. */
  close(): Promise<void> {
    return this.pool.close({ force: true });
  }

  private async runNow<Name extends TaskName>(
    task: Omit<BookTask<Name>, 'databasePath' | 'cancelled'>,
    signal: AbortSignal | undefined,
  ): Promise<TaskOutput<Name>> {
    if (isExclusive(this.db)) throw new Failure({ kind: 'diskFull' });
    signal?.throwIfAborted();
    const cancelled = new Uint8Array(new SharedArrayBuffer(1));
    const cancel = (): void => void Atomics.store(cancelled, 0, 1);
    signal?.addEventListener('abort', cancel);
    try {
      const outcome: TaskOutcome<Name> = await this.pool.run({
        ...task,
        databasePath: this.db.name,
        cancelled,
      });
      signal?.throwIfAborted();
      if ('problem' in outcome) throw new Failure(outcome.problem);
      return outcome.output;
    } catch (error) {
      if (errorCode(error) !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw new Failure({ kind: 'unusableBook', name: 'That, with what your book has,', cause: 'tooLarge' });
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }
}

export function bookTicket({ priority = 'command', signal }: Partial<Ticket>, userId: string): BookTicket {
  return { priority, signal, owner: userId };
}
