import { json, text } from 'node:stream/consumers';
import { z } from 'zod';
import type { SiteGame } from '../../../db/games.js';
import { Failure } from '../../base/problem.js';
import type { Ticket } from '../../base/queue.js';
import { decodeAs } from '../../games/decode.js';
import { playerId } from '../../games/game.js';
import { JsonParser } from '../../games/jsonParser.js';
import { unpack } from '../../games/unpack.js';
import { type Response, SiteHttp, type SiteOptions } from '../http.js';
import { AccountMoved, type Profile } from '../site.js';

const playerSchema = z.object({
  username: z.string(),
  url: z.string().default(''),
  status: z.string().default(''),
  location: z.string().nullish(),
  name: z.string().nullish(),
});

const archivesSchema = z.object({ archives: z.array(z.string()) });

const errorSchema = z.object({ message: z.string().optional() });

/** `never` is a 410: there is no such thing, and will not be. */
type Fetched<T> = { readonly value: T; readonly etag: string | null } | 'unchanged' | 'missing' | 'never';

const site = 'chesscom';
const MAX_REDIRECTS = 3;
/** A busy player's month has tens of megabytes. */
const MONTH_MS = 60_000;
const PLAYER_PATH = /\/player\/([\w-]+)((?:\/[\w-]+)*)\/?$/;

/** Chess.com also answers 404 when it fails on a player or a month that exists. Only the message tells which. */
async function checkNotFound({ body }: Response): Promise<void> {
  const { message } = errorSchema.parse(JSON.parse((await text(unpack(body))) || '{}'));
  if (message !== undefined && !/not found/i.test(message)) throw new Failure({ kind: 'siteFault', site });
}

/** Chess.com's published-data API. */
export class ChesscomClient {
  readonly http: SiteHttp;
  /** Where a 301 has sent a path. */
  private readonly corrections: Map<string, string> = new Map();

  constructor(private readonly options: SiteOptions) {
    this.http = new SiteHttp(site, options);
  }

  /** Under its present name, if the account has changed it. */
  async profile(name: string, ticket: Ticket): Promise<Profile> {
    const fetched = await this.get(`/player/${playerId(name)}`, null, ticket, async ({ body }) =>
      playerSchema.parse(await json(unpack(body))),
    );
    if (typeof fetched === 'string') throw new Failure({ kind: 'unknownAccount', site, name });
    const { username, url, status, location, name: realName } = fetched.value;
    // `username` is in lower case, and the profile's address has the owner's own.
    const shown =
      [url.split('/').at(-1), name].find((each) => each?.toLowerCase() === username.toLowerCase()) ??
      username;
    if (status.startsWith('closed')) throw new Failure({ kind: 'closedAccount', site, name: shown });
    return { name: shown, ownText: `${location ?? ''} ${realName ?? ''}`, isFlagged: false };
  }

  /** As `2026/01`. Only these are taken from the list: the addresses in it would bypass a proxy. */
  async months(id: string, etag: string | null, ticket: Ticket): Promise<Fetched<string[]>> {
    const path = `/player/${id}/games/archives`;
    const fetched = await this.get(path, etag, ticket, async ({ body }) =>
      archivesSchema
        .parse(await json(unpack(body)))
        .archives.flatMap((url) => /\d{4}\/\d\d$/.exec(url) ?? []),
    );
    const owner = PLAYER_PATH.exec(this.corrections.get(path) ?? path)?.[1] ?? id;
    if (playerId(owner) !== id) throw new AccountMoved(owner);
    return fetched;
  }

  /** Gives `sink` the month's games as they arrive. The value is their number. */
  month(
    id: string,
    month: string,
    etag: string | null,
    ticket: Ticket,
    sink: (games: SiteGame[]) => void,
  ): Promise<Fetched<number>> {
    return this.get(`/player/${id}/games/${month}`, etag, ticket, async ({ body }) => {
      const parser = new JsonParser();
      let count = 0;
      const take = (games: SiteGame[]): void => {
        sink(games);
        count += games.length;
      };
      for await (const part of decodeAs('utf-8', unpack(body))) take(this.http.siteGames(parser.push(part)));
      take(this.http.siteGames(parser.end()));
      if (parser.isCut || parser.months === 0) throw new Failure({ kind: 'siteUnreachable', site });
      return count;
    });
  }

  close(): Promise<void> {
    return this.http.close();
  }

  private async get<T>(
    path: string,
    etag: string | null,
    ticket: Ticket,
    read: (response: Response) => Promise<T>,
  ): Promise<Fetched<T>> {
    // Chess.com would answer 403, and may block an address that keeps trying.
    if (!this.options.contact) throw new Failure({ kind: 'siteRefused', site });
    const headers = {
      accept: 'application/json',
      'accept-encoding': 'gzip',
      'if-none-match': etag ?? undefined,
    };
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const outcome = await this.http.send(
        { path: this.corrections.get(path) ?? path, headers, extraMs: MONTH_MS, checkNotFound },
        ticket,
        async (response) => ({
          value: await read(response),
          etag: response.headers.etag?.toString() ?? null,
        }),
      );
      if (!('status' in outcome)) return outcome.read;
      if (outcome.status === 304) return 'unchanged';
      if (outcome.status === 410) return 'never';
      if (outcome.status !== 301) return 'missing';
      // Only the path is followed, so that a redirect cannot lead the bot to another host.
      const corrected = PLAYER_PATH.exec(outcome.location ?? '')?.[0];
      if (corrected === undefined) break;
      this.corrections.set(path, corrected);
    }
    throw new Failure({ kind: 'siteUnreachable', site });
  }
}
