import type { Piscina } from 'piscina';
import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { saveUpload, uploadOf } from '../../../db/uploads.js';
import { withTimeLimit } from '../../base/abort.js';
import { packagePath } from '../../base/package.js';
import { errorCode, Failure } from '../../base/problem.js';
import { QueueFull, RequestQueue, type Ticket } from '../../base/queue.js';
import { threadPool } from '../../base/threadPool.js';
import type { Sample } from '../../coach/player/sample.js';
import type { Window } from '../../coach/player/window.js';
import type { Extract } from '../../games/extract.js';
import { yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { extractSample } from './fileSample.js';
import type { UploadOutcome, UploadTask } from './uploadWorker.js';

interface Upload extends Omit<UploadTask, 'bytes'> {
  /** Called only when its turn has come, so that files that wait take no memory. */
  readonly download: () => Promise<ArrayBuffer>;
}

const MAX_WAITING = 10;
const IDLE_MS = 5000;
const MAX_READING_MS = 3 * 60_000;
/** Real games need a third of this, however many there are. */
const WORKER_HEAP_MB = 72;

/** Reads attached files one at a time, in a thread that ends when it has nothing to do. */
export class UploadReader {
  private readonly queue: RequestQueue = new RequestQueue(MAX_WAITING);
  private readonly pool: Piscina<UploadTask, UploadOutcome> = threadPool({
    filename: packagePath('dist', 'src', 'app', 'player', 'uploadWorker.js'),
    name: 'readUpload',
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: IDLE_MS,
    resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB, maxYoungGenerationSizeMb: 12 },
  });

  async read(upload: Upload, ticket: Ticket): Promise<Extract> {
    try {
      const outcome = await this.queue.run(ticket, () => this.readNow(upload, ticket.signal));
      if ('problem' in outcome) throw new Failure(outcome.problem);
      // Taking over the games from the thread has used up this turn.
      await yieldToEventLoop();
      return outcome.extract;
    } catch (error) {
      if (error instanceof QueueFull) throw new Failure({ kind: 'uploadsBusy' });
      if (errorCode(error) !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw new Failure({ kind: 'unreadableFile', path: upload.fileName, cause: 'tooLong' });
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private async readNow({ download, ...task }: Upload, outer?: AbortSignal): Promise<UploadOutcome> {
    const buffer = await download();
    const reason = new Failure({ kind: 'unreadableFile', path: task.fileName, cause: 'tooSlow' });
    return withTimeLimit({ ms: MAX_READING_MS, reason, outer }, (signal) =>
      this.pool
        .run({ ...task, bytes: new Uint8Array(buffer) }, { signal, transferList: [buffer] })
        .finally(() => signal.throwIfAborted()),
    );
  }
}

/** Keeps what a report used of a file, so that its buttons work. */
export function keepUpload({ db }: Services, id: string, userId: string, extract: Extract): void {
  unlessDiskIsFull(() => saveUpload(db, id, userId, extract, Date.now()));
}

/** Nothing if it is no longer kept. */
export function keptSample({ db }: Services, id: string, window: Window): Sample | undefined {
  const extract = uploadOf(db, id);
  return extract && extractSample(extract, window);
}
