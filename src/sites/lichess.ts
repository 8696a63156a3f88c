import { Agent, type Dispatcher, request } from 'undici';
import { z } from 'zod';
import { isSiteGame, type SiteGame } from '../../db/games.js';
import { decode } from '../games/decode.js';
import { JsonParser } from '../games/jsonParser.js';
import { OversizedGame } from '../games/parser.js';
import { errorCode, Failure } from '../problem.js';
import { type Priority, RequestQueue } from './queue.js';
import { userAgent } from './userAgent.js';

export interface LichessOptions {
  readonly url: string;
  readonly token?: string;
  readonly contact?: string;
  /** For the first byte, and between bytes. */
  readonly timeoutMs?: number;
  /** After a 429. */
  readonly pauseMs?: number;
}

/** Bounds on when games began: `sinceMs` is inclusive and `untilMs` exclusive. */
export interface ExportSpan {
  readonly sinceMs?: number;
  readonly untilMs?: number;
  readonly max: number;
}

/** Takes games as they arrive, so that a cut stream loses none. `lines` counts unreadable ones too. */
export type GameSink = (games: SiteGame[], lines: number) => void;

const profileSchema = z.object({ id: z.string(), username: z.string(), disabled: z.boolean().optional() });

export type Profile = z.infer<typeof profileSchema>;

type Body = Dispatcher.ResponseData['body'];

interface Call {
  readonly path: string;
  readonly query?: Record<string, string | number | boolean>;
  readonly body?: string;
  readonly accept: 'application/json' | 'application/x-ndjson';
}

const GAME_FIELDS = { clocks: true, evals: true };
export const MAX_IDS_PER_EXPORT = 300;

async function streamGames(body: Body, sink: GameSink): Promise<true> {
  const parser = new JsonParser();
  for await (const text of decode(body)) {
    const games = parser.push(text);
    if (games.length > 0) sink(games.filter(isSiteGame), games.length);
  }
  // The stream has no end marker, so half a game is the only sign of a quiet cut.
  if (parser.end().length > 0) throw new Failure({ kind: 'siteUnreachable' });
  return true;
}

/** Make one for the whole process: Lichess allows one request at a time. */
export class LichessClient {
  readonly queue: RequestQueue = new RequestQueue();
  private readonly agent: Agent;

  constructor(private readonly options: LichessOptions) {
    const timeout = options.timeoutMs ?? 30_000;
    this.agent = new Agent({ connectTimeout: timeout, headersTimeout: timeout, bodyTimeout: timeout });
  }

  /** Fails for an unknown or closed account. */
  async profile(name: string, priority: Priority): Promise<Profile> {
    const call: Call = { path: `/api/user/${encodeURIComponent(name)}`, accept: 'application/json' };
    const profile = await this.send(call, priority, async (body) => profileSchema.parse(await body.json()));
    if (!profile) throw new Failure({ kind: 'unknownAccount', name });
    if (profile.disabled) throw new Failure({ kind: 'closedAccount', name: profile.username });
    return profile;
  }

  /** Newest first, unfinished games included. Filters would go through Lichess's search index, which has gaps. */
  async exportGames(
    name: string,
    { sinceMs, untilMs, max }: ExportSpan,
    priority: Priority,
    sink: GameSink,
  ): Promise<void> {
    const query = {
      ...GAME_FIELDS,
      ongoing: true,
      max,
      ...(sinceMs && { since: sinceMs }),
      ...(untilMs && { until: untilMs }),
    };
    const call: Call = {
      path: `/api/games/user/${encodeURIComponent(name)}`,
      query,
      accept: 'application/x-ndjson',
    };
    if (await this.send(call, priority, (body) => streamGames(body, sink))) return;
    // The export says 404 alike for an unknown name, a closed account and a refusal.
    await this.profile(name, priority);
    throw new Failure({ kind: 'siteRefused' });
  }

  async exportByIds(ids: readonly string[], priority: Priority, sink: GameSink): Promise<void> {
    const call: Call = {
      path: '/api/games/export/_ids',
      query: GAME_FIELDS,
      body: ids.join(','),
      accept: 'application/x-ndjson',
    };
    if (!(await this.send(call, priority, (body) => streamGames(body, sink))))
      throw new Failure({ kind: 'siteRefused' });
  }

  async close(): Promise<void> {
    await this.agent.destroy();
  }

  /** Nothing for a 404. The queue is held until the body has been read. */
  private send<T>(call: Call, priority: Priority, read: (body: Body) => Promise<T>): Promise<T | undefined> {
    const { url, token, contact, pauseMs = 60_000 } = this.options;
    return this.queue.run(priority, async () => {
      try {
        const { statusCode, headers, body } = await request(url + call.path, {
          dispatcher: this.agent,
          method: call.body === undefined ? 'GET' : 'POST',
          query: call.query,
          body: call.body,
          headers: {
            accept: call.accept,
            'user-agent': userAgent(contact),
            authorization: token && `Bearer ${token}`,
            'content-type': call.body && 'text/plain',
          },
        });
        // A maintenance page or a captive portal must not pass for an empty list of games.
        if (statusCode === 200 && !headers['content-type']?.includes('html')) return await read(body);
        if (statusCode === 429) this.queue.pause(pauseMs);
        await body.dump();
        if (statusCode === 404) return undefined;
        throw new Failure({ kind: refusalKind(statusCode, token) });
      } catch (error) {
        throw isTransportError(error) ? new Failure({ kind: 'siteUnreachable' }, { cause: error }) : error;
      }
    });
  }
}

function refusalKind(
  status: number,
  token: string | undefined,
): 'siteBusy' | 'siteTokenRejected' | 'siteRefused' | 'siteUnreachable' {
  if (status === 429) return 'siteBusy';
  if (status === 401 && token) return 'siteTokenRejected';
  return status >= 400 && status < 500 ? 'siteRefused' : 'siteUnreachable';
}

/** The sink's own errors, a full disk for one, are not Lichess's. */
function isTransportError(error: unknown): boolean {
  if (error instanceof SyntaxError || error instanceof z.ZodError || error instanceof OversizedGame)
    return true;
  return errorCode(error)?.startsWith('SQLITE') === false;
}
