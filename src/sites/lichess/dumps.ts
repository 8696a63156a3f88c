import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, type Dispatcher, interceptors, request } from 'undici';
import { errorCode, Failure, problemOf } from '../../base/problem.js';
import { type GameBatches, readGames } from '../../games/read.js';
import type { Bytes } from '../../games/unpack.js';
import { exchangeOf, type SiteWatcher } from '../http.js';
import { userAgent } from '../userAgent.js';
import { PartialDownload } from './partialDownload.js';

interface DumpOptions {
  readonly url: string;
  /** Where a download is kept until it has been read to its end. */
  readonly folder: string;
  readonly contact?: string;
  readonly timeoutMs?: number;
  /** The wait before the first retry; it doubles each time. */
  readonly retryMs?: number;
  /** In a row, without a new byte. */
  readonly attempts?: number;
  readonly watcher?: SiteWatcher;
}

const DUMP_NAME = /lichess_db_standard_rated_\d{4}-\d\d\.pgn\.zst/g;
const USUAL_ATTEMPTS = 5;
const BUSY_PAUSE_MS = 60_000;

class BudgetSpent extends Error {}

function failure(cause: 'unreachable' | 'changed' | 'damaged', error?: unknown): Failure {
  return new Failure({ kind: 'dumpFailed', cause }, { cause: error });
}

function unreachable(error: unknown): never {
  throw failure('unreachable', error);
}

function restFrom(offset: number): Record<string, string> {
  return { range: `bytes=${offset}-` };
}

/** The offset in the dump at which a reply begins. */
function startOf(headers: Dispatcher.ResponseData['headers']): number {
  return Number(/^bytes (\d+)/.exec(String(headers['content-range']))?.[1] ?? 0);
}

/** Lichess's monthly dumps of rated games. */
export class DumpClient {
  bytesRead: number = 0;
  /** Of the dump that is being read, if the server has said. */
  size: number = Number.POSITIVE_INFINITY;
  private etag: string | undefined;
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
      .catch(unreachable);
    const name = list.match(DUMP_NAME)?.sort().at(-1);
    if (name === undefined) throw failure('unreachable');
    return name;
  }

  /** The whole games in the dump's first `budgetBytes`. What an earlier attempt left on disk is not fetched again. */
  async *games(name: string, budgetBytes: number): GameBatches {
    const kept = new PartialDownload(this.options.folder);
    try {
      yield* readGames(this.resumed(name, budgetBytes, kept));
      kept.discard();
    } catch (error) {
      const problem = problemOf(error);
      if (!(problem?.kind === 'dumpFailed' && problem.cause === 'unreachable')) kept.discard();
      if (!(error instanceof BudgetSpent)) throw error instanceof Failure ? error : failure('damaged', error);
    } finally {
      kept.close();
    }
  }

  /** It also learns the dump's size. */
  async currentEtag(name: string): Promise<string | undefined> {
    const { statusCode, headers } = await this.get(name, {}, 'HEAD').catch(unreachable);
    if (statusCode !== 200) throw failure('unreachable');
    this.size = Number(headers['content-length'] ?? this.size);
    return headers.etag?.toString();
  }

  /** Whether the server sends the rest of a dump, when it is asked as after a cut. The rest is not read. */
  async resumes(name: string): Promise<boolean> {
    const { statusCode, headers, body } = await this.get(name, restFrom(1)).catch(unreachable);
    await body.dump({ limit: 1 });
    return statusCode === 206 && startOf(headers) === 1;
  }

  async close(): Promise<void> {
    await this.dispatcher.destroy();
  }

  private async get(
    name: string,
    headers: Record<string, string>,
    method: 'GET' | 'HEAD' = 'GET',
  ): Promise<Dispatcher.ResponseData> {
    const { url, contact, watcher } = this.options;
    const path = `/standard/${name}`;
    const response = await request(url + path, {
      method,
      dispatcher: this.dispatcher,
      headers: { 'user-agent': userAgent(contact), ...headers },
    });
    watcher?.onExchange(exchangeOf(method, path, response));
    return response;
  }

  private async *resumed(name: string, budgetBytes: number, kept: PartialDownload): Bytes {
    this.bytesRead = 0;
    this.etag = kept.has(name) ? String(await this.currentEtag(name)) : undefined;
    for await (const chunk of kept.read(name, this.etag, budgetBytes)) {
      this.bytesRead += chunk.length;
      yield chunk;
    }
    if (this.bytesRead >= this.size) return;
    if (this.bytesRead >= budgetBytes) throw new BudgetSpent();
    for await (const chunk of this.bytes(name, budgetBytes)) {
      kept.write(name, String(this.etag), this.bytesRead - chunk.length, chunk);
      yield chunk;
    }
  }

  /** After a cut it asks for the rest by range, so the reader sees one unbroken stream. */
  private async *bytes(name: string, budgetBytes: number): Bytes {
    const { attempts = USUAL_ATTEMPTS } = this.options;
    for (let failures = 1; failures <= attempts; failures++) {
      let waitMs = (this.options.retryMs ?? 500) * 2 ** (failures - 1);
      try {
        const { statusCode, headers, body } = await this.get(
          name,
          this.bytesRead > 0 ? restFrom(this.bytesRead) : {},
        );
        if (statusCode === 200 || statusCode === 206) {
          if (statusCode === 200) this.size = Number(headers['content-length'] ?? this.size);
          this.etag ??= String(headers.etag);
          if (this.etag !== String(headers.etag)) throw failure('changed');
          // A server may ignore the range and start again.
          let at = startOf(headers);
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
      if (failures < attempts) await sleep(waitMs);
    }
    throw failure('unreachable');
  }
}
