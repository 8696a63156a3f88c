import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, type Dispatcher, interceptors, request } from 'undici';
import { type GameBatches, readGames } from '../../games/read.js';
import type { Bytes } from '../../games/unpack.js';
import { errorCode, Failure } from '../../problem.js';
import { userAgent } from '../userAgent.js';

export interface DumpOptions {
  readonly url: string;
  readonly contact?: string;
  readonly timeoutMs?: number;
  /** The wait before the first retry; it doubles each time. */
  readonly retryMs?: number;
}

const DUMP_NAME = /lichess_db_standard_rated_\d{4}-\d\d\.pgn\.zst/g;
/** In a row, without a new byte. */
const MAX_FAILURES = 5;
const BUSY_PAUSE_MS = 60_000;

class BudgetSpent extends Error {}

function failure(cause: 'unreachable' | 'changed' | 'damaged', error?: unknown): Failure {
  return new Failure({ kind: 'dumpFailed', cause }, { cause: error });
}

/** Lichess's monthly dumps of rated games. */
export class DumpClient {
  bytesRead: number = 0;
  /** Of the dump that is being read, if the server has said. */
  size: number = Number.POSITIVE_INFINITY;
  private readonly dispatcher: Dispatcher;

  constructor(private readonly options: DumpOptions) {
    const timeout = options.timeoutMs ?? 60_000;
    const agent = new Agent({ connectTimeout: timeout, headersTimeout: timeout, bodyTimeout: timeout });
    this.dispatcher = agent.compose(interceptors.redirect({ maxRedirections: 3 }));
  }

  /** Only names are taken from the list: the addresses in it would bypass a mirror. */
  async newest(): Promise<string> {
    const list = await this.get('list.txt', {})
      .then(({ body }) => body.text())
      .catch((error: unknown) => Promise.reject(failure('unreachable', error)));
    const name = list.match(DUMP_NAME)?.sort().at(-1);
    if (name === undefined) throw failure('unreachable');
    return name;
  }

  /** The whole games in the dump's first `budgetBytes`. Nothing is written to disk. */
  async *games(name: string, budgetBytes: number): GameBatches {
    try {
      yield* readGames(this.bytes(name, budgetBytes));
    } catch (error) {
      if (!(error instanceof BudgetSpent)) throw error instanceof Failure ? error : failure('damaged', error);
    }
  }

  async close(): Promise<void> {
    await this.dispatcher.destroy();
  }

  private get(name: string, headers: Record<string, string>): Promise<Dispatcher.ResponseData> {
    const { url, contact } = this.options;
    return request(`${url}/standard/${name}`, {
      dispatcher: this.dispatcher,
      headers: { 'user-agent': userAgent(contact), ...headers },
    });
  }

  /** After a cut it asks for the rest by range, so the reader sees one unbroken stream. */
  private async *bytes(name: string, budgetBytes: number): Bytes {
    let firstTag: string | undefined;
    this.bytesRead = 0;
    for (let failures = 1; failures <= MAX_FAILURES; failures++) {
      let waitMs = (this.options.retryMs ?? 500) * 2 ** (failures - 1);
      try {
        const { statusCode, headers, body } = await this.get(
          name,
          this.bytesRead > 0 ? { range: `bytes=${this.bytesRead}-` } : {},
        );
        if (statusCode === 200 || statusCode === 206) {
          if (statusCode === 200) this.size = Number(headers['content-length'] ?? this.size);
          firstTag ??= String(headers.etag);
          if (firstTag !== String(headers.etag)) throw failure('changed');
          // A server may ignore the range and start again.
          let at = Number(/^bytes (\d+)/.exec(String(headers['content-range']))?.[1] ?? 0);
          if (at > this.bytesRead) throw failure('damaged');
          for await (const chunk of body as AsyncIterable<Buffer>) {
            const fresh = chunk.subarray(Math.max(0, this.bytesRead - at), budgetBytes - at);
            at += chunk.length;
            this.bytesRead += fresh.length;
            if (fresh.length > 0) failures = 0;
            yield fresh;
            if (this.bytesRead >= budgetBytes) throw new BudgetSpent();
          }
          return;
        }
        await body.dump();
        if (statusCode === 429) waitMs = BUSY_PAUSE_MS;
      } catch (error) {
        if (errorCode(error) === undefined) throw error;
      }
      if (failures < MAX_FAILURES) await sleep(waitMs);
    }
    throw failure('unreachable');
  }
}
