import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { serve } from './http.js';

export const CONTACT = 'host@club.invalid';

/** A 404 that Chess.com gives for players and months that exist. */
export const INTERNAL_ERROR = {
  status: 404,
  body: JSON.stringify({
    code: 0,
    message:
      "An internal error has occurred. Please contact Chess.com Developer's Forum for further help https://www.chess.com/club/chess-com-developer-community .",
  }),
};

const clock = (seconds) =>
  `0:${String(Math.floor(seconds / 60)).padStart(2, '0')}:${(seconds % 60).toFixed(1).padStart(4, '0').replace(/\.0$/, '')}`;

/** A game that Lichess would export, as Chess.com would. `id` is a number or a UUID, and `codes` are White's and Black's results. */
export function chesscomJson(game, id, codes = undefined) {
  const { players, winner, createdAt, clocks } = game;
  const results = codes ??
    { white: ['win', 'resigned'], black: ['resigned', 'win'] }[winner] ?? ['agreed', 'agreed'];
  const [date, time] = new Date(createdAt).toISOString().split(/T|\./);
  const url = `https://www.chess.com/game/${Number.isInteger(id) ? 'live/' : ''}${id}`;
  const result = { white: '1-0', black: '0-1' }[winner] ?? '1/2-1/2';
  const tags = {
    ...{
      Event: 'Live Chess',
      Site: 'Chess.com',
      White: players.white.user.name,
      Black: players.black.user.name,
      Result: result,
    },
    ...{ UTCDate: date.replaceAll('-', '.'), UTCTime: time, TimeControl: '180+2', Link: url },
  };
  const moves = game.moves
    .split(' ')
    .map(
      (san, ply) =>
        `${1 + (ply >> 1)}${ply % 2 ? '...' : '.'} ${san}${clocks ? ` {[%clk ${clock(Math.floor(clocks[ply] / 10) / 10)}]}` : ''}`,
    );
  const side = ({ user, rating }, result) => ({ username: user.name, rating, result });
  return {
    url,
    pgn: `${Object.entries(tags)
      .map(([name, value]) => `[${name} "${value}"]\n`)
      .join('')}\n${moves.join(' ')} ${result}\n`,
    ...{ time_control: '180+2', time_class: 'blitz', rules: 'chess', rated: true, initial_setup: '' },
    end_time: Math.floor(createdAt / 1000) + 300,
    white: side(players.white, results[0]),
    black: side(players.black, results[1]),
  };
}

const monthOf = ({ end_time }) => new Date(1000 * end_time).toISOString().slice(0, 7).replace('-', '/');

/** Chess.com on loopback. Its lists and redirects name another host, which must not be followed. */
export async function startChesscom({ pauseMs = 60_000 } = {}) {
  let number = 1000;
  const site = {
    accounts: new Map(),
    /** Old names, in lower case, and what they are now. */
    renames: new Map(),
    /** By the path after the player's name, or from the name on: a status, or { status, body }, that it always gets. */
    statuses: new Map(),
    /** For the next requests: a status, or { cutAt } to end the body quietly after that share of it. */
    faults: [],
    requests: [],
    violations: [],
    add(name, games = [], profile = {}) {
      const account = site.accounts.get(name.toLowerCase()) ?? {
        name,
        games: [],
        profile: { status: 'basic', ...profile },
      };
      account.games.push(...games.map((game) => chesscomJson(game, number++)));
      site.accounts.set(name.toLowerCase(), account);
    },
  };
  const gone = new Set();
  let [open, pausedUntil] = [0, 0];

  function bodyFor({ name, games, profile }, rest) {
    const id = name.toLowerCase();
    if (rest === '')
      return { username: id, url: `https://www.chess.com/member/${name}`, player_id: 1, ...profile };
    if (rest === '/games/archives')
      return {
        archives: [...new Set(games.map(monthOf))]
          .sort()
          .map((month) => `https://api.invalid/pub/player/${id}/games/${month}`),
      };
    return /^\/games\/\d{4}\/\d\d$/.test(rest)
      ? { games: games.filter((game) => rest.endsWith(monthOf(game))) }
      : undefined;
  }

  function answer({ request: { headers }, url }) {
    const [, name = '', rest] = /^\/pub\/player\/([^/]+)(.*)$/.exec(url.pathname) ?? [];
    const fault = site.faults.shift();
    const broken = [
      open > 1 && 'two requests at once',
      performance.now() < pausedUntil && 'a request during the pause',
      gone.has(url.pathname) && 'asked again after a 410',
      !/\S+@\S+/.test(headers['user-agent'] ?? '') && 'no contact in the User-Agent',
    ].filter(Boolean);
    site.violations.push(...broken);
    if (broken.length > 0) return [403];
    if (fault === 429) pausedUntil = performance.now() + pauseMs;
    const status =
      typeof fault === 'number' ? fault : (site.statuses.get(name + rest) ?? site.statuses.get(rest));
    const packed = (code, extra, text) =>
      headers['accept-encoding']?.includes('gzip')
        ? [code, { ...extra, 'content-encoding': 'gzip' }, gzipSync(text)]
        : [code, extra, text];
    if (status === 410) gone.add(url.pathname);
    if (status) return status.body ? packed(status.status, {}, status.body) : [status];
    const id = (site.renames.get(name) ?? name).toLowerCase();
    if (id !== name) return [301, { location: `https://api.invalid/pub/player/${id}${rest}` }];
    const json = site.accounts.has(id) && bodyFor(site.accounts.get(id), rest);
    if (!json) return [404, {}, JSON.stringify({ code: 0, message: `User "${name}" not found.` })];
    const text = JSON.stringify(json);
    const etag = `W/"${createHash('md5').update(text).digest('hex')}"`;
    if (headers['if-none-match'] === etag) return [304];
    if (fault) return [200, { etag }, text.slice(0, text.lastIndexOf(',{"url"', text.length * fault.cutAt))];
    return packed(200, { etag }, text);
  }

  const server = await serve((exchange) => {
    open++;
    const [status, headers = {}, body = ''] = answer(exchange);
    site.requests.push(`${exchange.url.pathname.replace('/pub/player/', '')} ${status}`);
    setTimeout(() => {
      open--;
      exchange.response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(body);
    }, 2);
  });
  return Object.assign(site, { url: `${server.url}/pub`, close: server.close });
}
