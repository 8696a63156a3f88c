import { Agent, type Dispatcher, request } from 'undici';
import { z } from 'zod';
import { isSiteGame, type SiteGame } from '../../db/games.js';
import { withTimeLimit } from '../base/abort.js';
import { errorCode, Failure } from '../base/problem.js';
import { QueueFull, RequestQueue, type Ticket } from '../base/queue.js';
import type { Game } from '../games/game.js';
import type { OnlineSite } from '../games/sites.js';
import { BadArchive } from '../games/unpack.js';
import { userAgent } from './userAgent.js';

/** A request, and the head of its reply. */
export interface Exchange {
  readonly method: string;
  readonly path: string;
  readonly status: number;
  readonly contentType: string | undefined;
}

/** Is told what a client makes nothing of, for `tabiya doctor --live`. */
export interface SiteWatcher {
  onExchange(exchange: Exchange): void;
  onUnreadable(detail: string): void;
}

export interface SiteOptions {
  readonly url: string;
  readonly token?: string;
  readonly contact?: string;
  /** For the first byte, and between bytes. */
  readonly timeoutMs?: number;
  /** After a 429. */
  readonly pauseMs?: number;
  readonly watcher?: SiteWatcher;
}

export interface SiteRequest {
  readonly path: string;
  readonly query?: Record<string, string | number | boolean>;
  /** Makes it a POST. */
  readonly body?: string;
  readonly isHead?: boolean;
  /** In place of the usual limit on a whole answer. */
  readonly limitMs?: number;
  readonly headers: Record<string, string | undefined>;
  /** It is asked for without the host's token, and a refusal is no failure. */
  readonly mayBePrivate?: boolean;
  /** What a long answer may take beyond the usual limit. */
  readonly extraMs?: number;
  /** Reads a 404, and throws unless it means that there is no such thing. */
  readonly checkNotFound?: (response: Response) => Promise<void>;
}

export type Response = Dispatcher.ResponseData;

/** What was read from a 200, or a status that is no failure, but has nothing to read. */
export type Outcome<T> = { readonly read: T } | { readonly status: number; readonly location?: string };

const EMPTY_STATUSES = [301, 304, 404, 410];

/** Forty first downloads take ten minutes at Lichess's rate, and Discord takes a reply for fifteen. */
const MAX_WAITING_COMMANDS = 40;
/** For a whole answer. One that drips is never silent, and would hold the queue for everybody. */
const REQUEST_LIMIT_MS = 35_000;

/** A sink's own errors, a full disk for one, are not the site's. */
function isTransportError(error: unknown): boolean {
  if (error instanceof SyntaxError || error instanceof z.ZodError || error instanceof BadArchive) return true;
  return errorCode(error)?.startsWith('SQLITE') === false;
}

export function exchangeOf(method: string, path: string, { statusCode, headers }: Response): Exchange {
  return { method, path, status: statusCode, contentType: headers['content-type']?.toString() };
}

/** Requests to one site, one at a time, as both sites ask. */
export class SiteHttp {
  private readonly queue: RequestQueue = new RequestQueue(MAX_WAITING_COMMANDS);
  private readonly agent: Agent;

  constructor(
    private readonly site: OnlineSite,
    private readonly options: SiteOptions,
  ) {
    const timeout = options.timeoutMs ?? 30_000;
    this.agent = new Agent({ connectTimeout: timeout, headersTimeout: timeout, bodyTimeout: timeout });
  }

  get waiting(): number {
    return this.queue.length;
  }

  /** `read` holds the queue until it is done. */
  async send<T>(
    call: SiteRequest,
    ticket: Ticket,
    read: (response: Response) => Promise<T>,
  ): Promise<Outcome<T>> {
    const { site } = this;
    const limit = {
      ms: (call.limitMs ?? REQUEST_LIMIT_MS) + (call.extraMs ?? 0),
      reason: new Failure({ kind: 'siteUnreachable', site }),
      outer: ticket.signal,
    };
    try {
      return await this.queue.run(ticket, () =>
        withTimeLimit(limit, (signal) => this.exchange(call, signal, read)),
      );
    } catch (error) {
      ticket.signal?.throwIfAborted();
      if (error instanceof QueueFull) throw new Failure({ kind: 'queueFull', site });
      throw isTransportError(error)
        ? new Failure({ kind: 'siteUnreachable', site }, { cause: error })
        : error;
    }
  }

  /** Those that can be stored. */
  siteGames(games: readonly Game[]): SiteGame[] {
    for (const game of games)
      if (!isSiteGame(game)) this.options.watcher?.onUnreadable(game.flawDetail ?? 'it has no id or date');
    return games.filter(isSiteGame);
  }

  async close(): Promise<void> {
    await this.agent.destroy();
  }

  private async exchange<T>(
    call: SiteRequest,
    signal: AbortSignal,
    read: (response: Response) => Promise<T>,
  ): Promise<Outcome<T>> {
    const { url, token, contact, watcher, pauseMs = 60_000 } = this.options;
    const usualMethod = call.body === undefined ? 'GET' : 'POST';
    const method = call.isHead ? 'HEAD' : usualMethod;
    const response = await request(url + call.path, {
      dispatcher: this.agent,
      signal,
      method,
      query: call.query,
      body: call.body,
      headers: {
        ...call.headers,
        'user-agent': userAgent(contact),
        authorization: token && !call.mayBePrivate ? `Bearer ${token}` : undefined,
        'content-type': call.body && 'text/plain',
      },
    });
    watcher?.onExchange(exchangeOf(method, call.path, response));
    const { statusCode: status, headers, body } = response;
    if (status === 204 && call.isHead) return { read: await read(response) };
    // A maintenance page or a captive portal must not pass for an empty list of games.
    if (status === 200 && !headers['content-type']?.includes('html')) return { read: await read(response) };
    if (status === 429) this.queue.pause(pauseMs);
    if (status === 404 && call.checkNotFound) await call.checkNotFound(response);
    else await body.dump();
    const isPrivate = call.mayBePrivate && (status === 401 || status === 403);
    if (isPrivate || EMPTY_STATUSES.includes(status))
      return { status, location: headers.location?.toString() };
    throw new Failure({ kind: this.refusalKind(status), site: this.site });
  }

  private refusalKind(status: number): 'siteBusy' | 'siteTokenRejected' | 'siteRefused' | 'siteUnreachable' {
    if (status === 429) return 'siteBusy';
    if (status === 401 && this.options.token) return 'siteTokenRejected';
    return status >= 400 && status < 500 ? 'siteRefused' : 'siteUnreachable';
  }
}
