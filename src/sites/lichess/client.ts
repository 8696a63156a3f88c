import { z } from 'zod';
import { isSiteGame, type SiteGame } from '../../../db/games.js';
import { decode } from '../../games/decode.js';
import { JsonParser } from '../../games/jsonParser.js';
import { Failure } from '../../problem.js';
import { sum } from '../../stats/describe.js';
import { type Call, type Response, SiteHttp, type SiteOptions } from '../http.js';
import type { Ticket } from '../queue.js';
import type { Profile } from '../site.js';

/** Bounds on when games began: `sinceMs` is inclusive and `untilMs` exclusive. */
export interface ExportSpan {
  readonly sinceMs?: number;
  readonly untilMs?: number;
  readonly max: number;
}

/** Takes games as they arrive, so that a cut stream loses none. `lines` counts unreadable ones too. */
export type GameSink = (games: SiteGame[], lines: number) => void;

const userSchema = z.object({
  id: z.string(),
  username: z.string(),
  disabled: z.boolean().optional(),
  tosViolation: z.boolean().optional(),
  profile: z
    .object({ bio: z.string().nullish(), location: z.string().nullish(), links: z.string().nullish() })
    .nullish(),
});

const site = 'lichess';
const AS_JSON = { accept: 'application/json' };
const AS_LINES = { accept: 'application/x-ndjson' };
const GAME_FIELDS = { clocks: true, evals: true };
export const MAX_IDS = 300;
/** Lichess's limit on users asked for in bulk, less a margin. A 429 would stop every command for a minute. */
const MAX_USERS_IN_SPAN = 7500;
const USERS_SPAN_MS = 10 * 60_000;

async function streamGames({ body }: Response, sink: GameSink): Promise<true> {
  const parser = new JsonParser();
  for await (const text of decode(body)) {
    const games = parser.push(text);
    if (games.length > 0) sink(games.filter(isSiteGame), games.length);
  }
  // The stream has no end marker, so half a game is the only sign of a quiet cut.
  const last = parser.end().filter(isSiteGame);
  sink(last, last.length);
  if (parser.isCut) throw new Failure({ kind: 'siteUnreachable', site });
  return true;
}

/** Lichess's API. */
export class LichessClient {
  readonly http: SiteHttp;
  private recentUsers: { atMs: number; count: number }[] = [];

  constructor(options: SiteOptions) {
    this.http = new SiteHttp(site, options);
  }

  async profile(name: string, ticket: Ticket): Promise<Profile> {
    const call = { path: `/api/user/${encodeURIComponent(name)}`, headers: AS_JSON };
    const user = await this.send(call, ticket, async ({ body }) => userSchema.parse(await body.json()));
    if (!user) throw new Failure({ kind: 'unknownAccount', site, name });
    if (user.disabled) throw new Failure({ kind: 'closedAccount', site, name: user.username });
    return {
      name: user.username,
      ownText: Object.values(user.profile ?? {}).join(' '),
      isFlagged: user.tosViolation ?? false,
    };
  }

  /** In one request, because single profiles have a small daily quota. An unknown name gets no row. */
  async barredAmong(ids: readonly string[], ticket: Ticket): Promise<string[]> {
    this.recentUsers = this.recentUsers.filter(({ atMs }) => performance.now() - atMs < USERS_SPAN_MS);
    if (sum(this.recentUsers.map(({ count }) => count)) + ids.length > MAX_USERS_IN_SPAN)
      throw new Failure({ kind: 'siteBusy', site });
    this.recentUsers.push({ atMs: performance.now(), count: ids.length });
    const call = { path: '/api/users', body: ids.join(','), headers: AS_JSON };
    const users = await this.send(call, ticket, async ({ body }) =>
      z.array(userSchema).parse(await body.json()),
    );
    if (!users) throw new Failure({ kind: 'siteRefused', site });
    const sound = new Set(users.filter((user) => !user.disabled && !user.tosViolation).map(({ id }) => id));
    return ids.filter((id) => !sound.has(id));
  }

  /** Newest first, unfinished games included. Filters would go through Lichess's search index, which has gaps. */
  async exportGames(
    name: string,
    { sinceMs, untilMs, max }: ExportSpan,
    ticket: Ticket,
    sink: GameSink,
  ): Promise<void> {
    const query = {
      ...GAME_FIELDS,
      ongoing: true,
      max,
      ...(sinceMs && { since: sinceMs }),
      ...(untilMs && { until: untilMs }),
    };
    const call = { path: `/api/games/user/${encodeURIComponent(name)}`, query, headers: AS_LINES };
    if (await this.send(call, ticket, (response) => streamGames(response, sink))) return;
    // The export says 404 alike for an unknown name, a closed account and a refusal.
    await this.profile(name, ticket);
    throw new Failure({ kind: 'siteRefused', site });
  }

  async exportByIds(ids: readonly string[], ticket: Ticket, sink: GameSink): Promise<void> {
    const call = {
      path: '/api/games/export/_ids',
      query: GAME_FIELDS,
      body: ids.join(','),
      headers: AS_LINES,
    };
    if (!(await this.send(call, ticket, (response) => streamGames(response, sink))))
      throw new Failure({ kind: 'siteRefused', site });
  }

  close(): Promise<void> {
    return this.http.close();
  }

  /** Nothing for a 404. */
  private async send<T>(
    call: Call,
    ticket: Ticket,
    read: (response: Response) => Promise<T>,
  ): Promise<T | undefined> {
    const outcome = await this.http.send(call, ticket, read);
    if ('read' in outcome) return outcome.read;
    if (outcome.status < 400) throw new Failure({ kind: 'siteUnreachable', site });
    return undefined;
  }
}
