import { z } from 'zod';
import type { SiteGame } from '../../../db/games.js';
import { Failure, type Problem } from '../../base/problem.js';
import type { Ticket } from '../../base/queue.js';
import { decodeAs } from '../../games/decode.js';
import { playerId } from '../../games/game.js';
import { JsonParser } from '../../games/jsonParser.js';
import { MAX_BOOK_FILE_BYTES } from '../../games/limits.js';
import { sum } from '../../stats/describe.js';
import { type Response, SiteHttp, type SiteOptions, type SiteRequest } from '../http.js';
import type { Profile } from '../site.js';

/** Bounds on when games began: `sinceMs` is inclusive and `untilMs` exclusive. */
export interface ExportSpan {
  readonly sinceMs?: number;
  readonly untilMs?: number;
  readonly max: number;
}

/** Takes games as they arrive, so that a cut stream loses none. `lines` counts unreadable ones too. */
type GameSink = (games: SiteGame[], lines: number) => void;

interface StudyExport {
  /** PGN in UTF-8. */
  readonly bytes: Uint8Array;
  readonly lastModified: string | null;
}

const userSchema = z.object({
  id: z.string(),
  username: z.string(),
  disabled: z.boolean().optional(),
  tosViolation: z.boolean().optional(),
  profile: z
    .object({ bio: z.string().nullish(), location: z.string().nullish(), links: z.string().nullish() })
    .nullish(),
});

const studySchema = z.object({ id: z.string().regex(/^\w{8}$/) });

type User = z.infer<typeof userSchema>;

const site = 'lichess';
const AS_JSON = { accept: 'application/json' };
const AS_LINES = { accept: 'application/x-ndjson' };
const GAME_FIELDS = { clocks: true, evals: true };
export const MAX_IDS = 300;
/** Lichess's limits on users asked for in bulk, less a margin. A 429 would stop every command for a minute. */
const MAX_USERS_IN_SPAN = { anonymous: 5700, withToken: 7500 };
const USERS_SPAN_MS = 10 * 60_000;
/** Of that limit, what the leaderboards' checks leave for members who are waiting. */
const USERS_KEPT_FOR_COMMANDS = 300;
/** Lichess's slowest rate, for an address that it takes for a proxy's. */
const SLOWEST_GAME_MS = 250;
/** For an answer without a body, which nobody's download should wait long behind. */
const HEAD_LIMIT_MS = 5000;
const PRIVATE_STUDY: Problem = { kind: 'studyRefused', cause: 'private' };

async function streamGames(http: SiteHttp, { body }: Response, sink: GameSink): Promise<true> {
  const parser = new JsonParser();
  for await (const text of decodeAs('utf-8', body)) {
    const games = parser.push(text);
    if (games.length > 0) sink(http.siteGames(games), games.length);
  }
  // The stream has no end marker, so half a game is the only sign of a quiet cut.
  const last = http.siteGames(parser.end());
  sink(last, last.length);
  if (parser.isCut) throw new Failure({ kind: 'siteUnreachable', site });
  return true;
}

/** Without the host's token, which would open the host's own private studies to every member. */
function studyCall(path: string): SiteRequest {
  return { path: `/api/study/${path}.pgn`, query: { orientation: true }, headers: {}, mayBePrivate: true };
}

function lastModifiedIn({ headers }: Response): string | null {
  return headers['last-modified']?.toString() ?? null;
}

/** Lichess's API. */
export class LichessClient {
  readonly http: SiteHttp;
  private recentUsers: { atMs: number; count: number }[] = [];

  constructor(private readonly options: SiteOptions) {
    this.http = new SiteHttp(site, options);
  }

  async profile(name: string, ticket: Ticket): Promise<Profile> {
    const user = (await this.users([playerId(name)], ticket)).find(({ id }) => id === playerId(name));
    if (!user) throw new Failure({ kind: 'unknownAccount', site, name });
    if (user.disabled) throw new Failure({ kind: 'closedAccount', site, name: user.username });
    return {
      name: user.username,
      ownText: Object.values(user.profile ?? {}).join(' '),
      isFlagged: user.tosViolation ?? false,
    };
  }

  async barredAmong(ids: readonly string[], ticket: Ticket): Promise<string[]> {
    const users = await this.users(ids, ticket);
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
    const call = {
      path: `/api/games/user/${encodeURIComponent(name)}`,
      query,
      headers: AS_LINES,
      extraMs: max * SLOWEST_GAME_MS,
    };
    if (await this.send(call, ticket, (response) => streamGames(this.http, response, sink))) return;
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
      extraMs: ids.length * SLOWEST_GAME_MS,
    };
    if (!(await this.send(call, ticket, (response) => streamGames(this.http, response, sink))))
      throw new Failure({ kind: 'siteRefused', site });
  }

  /** Those chapters, or else all, each with the side that it faces. A chapter that has been deleted is passed over. */
  async study(id: string, chapterIds: readonly string[], ticket: Ticket): Promise<StudyExport> {
    const chunks: Buffer[] = [];
    let size = 0;
    const read = async (response: Response): Promise<string | null> => {
      for await (const chunk of response.body) {
        chunks.push(chunk);
        size += chunk.length;
        if (size > MAX_BOOK_FILE_BYTES)
          throw new Failure({ kind: 'unusableBook', name: 'The study', cause: 'tooLarge' });
      }
      return lastModifiedIn(response);
    };
    const stamps: (string | null)[] = [];
    for (const path of chapterIds.length > 0 ? chapterIds.map((chapterId) => `${id}/${chapterId}`) : [id]) {
      if (size > 0) chunks.push(Buffer.from('\n\n'));
      const stamp = await this.send(studyCall(path), ticket, read, PRIVATE_STUDY);
      if (stamp !== undefined) stamps.push(stamp);
    }
    if (stamps.length === 0) throw new Failure({ kind: 'studyRefused', cause: 'deleted' });
    return { bytes: Buffer.concat(chunks), lastModified: stamps[0] };
  }

  async studyModified(id: string, ticket: Ticket): Promise<string | null> {
    const read = (response: Response): Promise<string | null> =>
      response.body.dump().then(() => lastModifiedIn(response));
    const call = { ...studyCall(id), isHead: true, limitMs: HEAD_LIMIT_MS };
    const stamp = await this.send(call, ticket, read, PRIVATE_STUDY);
    if (stamp === undefined) throw new Failure({ kind: 'studyRefused', cause: 'deleted' });
    return stamp;
  }

  /** The id of one of the player's public studies. The rest of the list is not read. */
  firstStudyBy(name: string, ticket: Ticket): Promise<string | undefined> {
    const call = { path: `/api/study/by/${encodeURIComponent(name)}`, headers: AS_LINES, mayBePrivate: true };
    return this.send(call, ticket, async ({ body }) => {
      let text = '';
      for await (const part of decodeAs('utf-8', body)) {
        text += part;
        if (text.includes('\n')) break;
      }
      return text.trim() ? studySchema.parse(JSON.parse(text.split('\n')[0])).id : undefined;
    });
  }

  close(): Promise<void> {
    return this.http.close();
  }

  /** Even for one, since single profiles have a quota of a few hundred a day. An unknown name gets no row. */
  private async users(ids: readonly string[], ticket: Ticket): Promise<User[]> {
    this.recentUsers = this.recentUsers.filter(({ atMs }) => performance.now() - atMs < USERS_SPAN_MS);
    const allowed =
      MAX_USERS_IN_SPAN[this.options.token ? 'withToken' : 'anonymous'] -
      (ticket.priority === 'background' ? USERS_KEPT_FOR_COMMANDS : 0);
    if (sum(this.recentUsers.map(({ count }) => count)) + ids.length > allowed)
      throw new Failure({ kind: 'siteBusy', site });
    this.recentUsers.push({ atMs: performance.now(), count: ids.length });
    const call = { path: '/api/users', body: ids.join(','), headers: AS_JSON };
    const users = await this.send(call, ticket, async ({ body }) =>
      z.array(userSchema).parse(await body.json()),
    );
    if (!users) throw new Failure({ kind: 'siteRefused', site });
    return users;
  }

  /** Nothing for a 404. `forbidden` is what a 400 to 403 means, where that differs. */
  private async send<T>(
    call: SiteRequest,
    ticket: Ticket,
    read: (response: Response) => Promise<T>,
    forbidden?: Problem,
  ): Promise<T | undefined> {
    const outcome = await this.http.send(call, ticket, read);
    if ('read' in outcome) return outcome.read;
    if (outcome.status < 400) throw new Failure({ kind: 'siteUnreachable', site });
    if (forbidden && outcome.status < 404) throw new Failure(forbidden);
    return undefined;
  }
}
