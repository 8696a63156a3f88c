import { setTimeout as sleep } from 'node:timers/promises';
import { sendJson, serve } from './http.js';

const CRAWLERS = /undici|axios|curl|wget|okhttp|python-requests|Discordbot/;
const EARLIEST_MS = 1356998400070;
const PROFILES_A_DAY = 380;
const USERS_IN_TEN_MINUTES = { anonymous: 6000, withToken: 8000 };
const UNFINISHED = ['created', 'started', 'aborted'];

/** Or until the client hangs up, which frees its slot. */
function pause(response, ms) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      response.off('close', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    response.on('close', end);
  });
}

/**
 * Lichess on loopback. A request that breaks its rules is refused as the real site would, and is
 * listed in `violations`.
 */
export async function startLichess({ pauseMs = 60_000, token = undefined } = {}) {
  const site = {
    accounts: new Map(),
    games: [],
    /** By id: { pgn, modified, isPrivate, owner }. */
    studies: new Map(),
    requests: [],
    violations: [],
    /** What goes wrong with the next requests: a status, 'hang', 'html', { cutAfter, quietly }, { endAfter } or { dripMs }. */
    faults: [],
    gamesPerSecond: Number.POSITIVE_INFINITY,
    refusesExports: false,
    add(name, games = [], profile = {}) {
      site.accounts.set(name.toLowerCase(), {
        id: name.toLowerCase(),
        username: name,
        perfs: {},
        ...profile,
      });
      site.games.push(...games);
    },
    exports: () => site.requests.filter(({ path }) => path.startsWith('/api/games/user/')),
  };
  let open = 0;
  let profiles = 0;
  let users = [];
  let pausedUntil = 0;

  async function stream({ request, response, url }, games, fault) {
    if (request.headers.accept !== 'application/x-ndjson') {
      site.violations.push('asked for PGN');
      return response.writeHead(200, { 'content-type': 'application/x-chess-pgn' }).end('[Event "?"]\n');
    }
    response.writeHead(200, { 'content-type': 'application/x-ndjson' });
    for (const [i, { clocks, analysis, ...game }] of games.entries()) {
      const asked = (name) => url.searchParams.get(name) === 'true';
      const line = `${JSON.stringify({ ...game, ...(asked('clocks') && { clocks }), ...(asked('evals') && { analysis }) })}\n`;
      if (i === fault?.endAfter || response.destroyed) break;
      if (i === fault?.cutAfter) {
        response.write(line.slice(0, line.length / 2));
        await sleep(50);
        return fault.quietly ? response.end() : response.destroy();
      }
      response.write(line);
      if (fault?.dripMs) await pause(response, fault.dripMs);
      else if (Number.isFinite(site.gamesPerSecond)) await pause(response, 1000 / site.gamesPerSecond);
    }
    response.end();
  }

  function exportGames(exchange, id, fault) {
    const query = exchange.url.searchParams;
    const [since, until] = [
      Number(query.get('since') ?? EARLIEST_MS),
      Number(query.get('until') ?? Number.POSITIVE_INFINITY),
    ];
    if (since < EARLIEST_MS) site.violations.push('since is not in milliseconds');
    if (!query.has('max')) site.violations.push('no max');
    if (['rated', 'perfType', 'color', 'analysed'].some((name) => query.has(name)))
      site.violations.push('used the search index');
    const games = site.games
      .filter(({ players }) => players.white.user?.id === id || players.black.user?.id === id)
      .filter(({ createdAt }) => createdAt >= since && createdAt < until)
      .filter(({ status }) => query.get('ongoing') === 'true' || !UNFINISHED.includes(status))
      .sort((a, b) => (query.get('sort') === 'dateAsc' ? 1 : -1) * (a.createdAt - b.createdAt));
    return stream(exchange, games.slice(0, Number(query.get('max') ?? games.length)), fault);
  }

  function exportStudy({ request, response, url }, page) {
    const [, id, chapterId] = /^\/api\/study\/(\w{8})(?:\/(\w{8}))?\.pgn$/.exec(url.pathname) ?? [];
    const study = site.studies.get(id);
    if (!study || (study.isPrivate && !request.headers.authorization)) return page(study ? 403 : 404);
    if (request.method === 'HEAD')
      return chapterId ? page(404) : response.writeHead(204, { 'last-modified': study.modified }).end();
    const chapters = study.pgn.split(/(?=\[Event )/);
    const pgn = chapterId ? chapters.find((each) => each.includes(`/${id}/${chapterId}"`)) : study.pgn;
    if (pgn === undefined) return page(404);
    response.writeHead(200, { 'content-type': 'application/x-chess-pgn', 'last-modified': study.modified });
    response.end(pgn);
  }

  function answer(exchange, fault) {
    const { request, response, url, body } = exchange;
    const page = (status) =>
      response.writeHead(status, { 'content-type': 'text/html' }).end('<html>Sorry</html>');
    if (fault === 429) pausedUntil = performance.now() + pauseMs;
    if (typeof fault === 'number') return sendJson(response, fault, { error: 'refused' });
    if (fault === 'html') return page(200);
    if (fault === 'hang') return new Promise((resolve) => response.on('close', resolve));
    if (request.headers.authorization && request.headers.authorization !== `Bearer ${token}`) {
      return sendJson(response, 401, { error: 'No such token' });
    }
    if (url.pathname === '/api/games/export/_ids') {
      const ids = body.toString().split(',');
      if (ids.length > 300) site.violations.push('more than 300 ids');
      return stream(
        exchange,
        site.games.filter(({ id }) => ids.includes(id)),
        fault,
      );
    }
    if (url.pathname.startsWith('/api/study/by/')) {
      const name = url.pathname.split('/').at(-1).toLowerCase();
      const own = [...site.studies].filter(([, { owner, isPrivate }]) => owner === name && !isPrivate);
      response.writeHead(200, { 'content-type': 'application/x-ndjson' });
      return response.end(own.map(([id]) => `${JSON.stringify({ id, name: 'Repertoire' })}\n`).join(''));
    }
    if (url.pathname.startsWith('/api/study/')) return exportStudy(exchange, page);
    const shown = (user) => (user.disabled ? { id: user.id, username: user.username, disabled: true } : user);
    if (url.pathname === '/api/users') {
      const ids = body.toString().split(',');
      if (ids.length > 300) site.violations.push('more than 300 ids');
      users = [
        ...users.filter((atMs) => performance.now() - atMs < 600_000),
        ...ids.map(() => performance.now()),
      ];
      if (users.length > USERS_IN_TEN_MINUTES[request.headers.authorization ? 'withToken' : 'anonymous'])
        site.violations.push('too many users in ten minutes');
      return sendJson(response, 200, ids.flatMap((id) => site.accounts.get(id) ?? []).map(shown));
    }
    const account = site.accounts.get(url.pathname.split('/').at(-1).toLowerCase());
    if (url.pathname.startsWith('/api/user/')) {
      if (++profiles > PROFILES_A_DAY) site.violations.push("over the day's quota of profiles");
      return account
        ? sendJson(response, 200, shown(account))
        : sendJson(response, 404, { error: 'Not found' });
    }
    const isCrawler = CRAWLERS.test(request.headers['user-agent'] ?? 'undici');
    if (isCrawler) site.violations.push('no identifying User-Agent');
    if (isCrawler || site.refusesExports) return page(404);
    if (!account || account.disabled) return response.writeHead(404).end();
    return exportGames(exchange, account.id, fault);
  }

  const server = await serve(async (exchange) => {
    const { request, response, url } = exchange;
    site.requests.push({
      method: request.method,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      headers: request.headers,
    });
    if (open > 0 || performance.now() < pausedUntil) {
      site.violations.push(open > 0 ? 'two requests at once' : 'a request during the pause');
      return sendJson(response, 429, { error: 'Please only run 1 request(s) at a time' });
    }
    open++;
    await answer(exchange, site.faults.shift());
    open--;
  });
  return Object.assign(site, { url: server.url, close: server.close });
}
